"""An SSH channel, as prompt_toolkit's input and output."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import asyncssh
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output.vt100 import Vt100_Output

# A screen's size is limited because one process draws every guest's.
MOST_COLUMNS, MOST_ROWS = 240, 70


class Keyboard(DummyInput):
    """Hands a guest's typing to their screen.

    It uses a list and not a pipe, since writing to a full pipe would block every guest.
    """

    def __init__(self) -> None:
        self._keys: list[KeyPress] = []
        self._ready: Callable[[], None] | None = None

    @property
    def closed(self) -> bool:
        return False

    def feed(self, text: str) -> None:
        if self._ready:
            self._keys.append(KeyPress(Keys.Any, text))  # The screen splits it into keys.
            self._ready()

    def read_keys(self) -> list[KeyPress]:
        keys, self._keys = self._keys, []
        return keys

    @contextlib.contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self._ready = input_ready_callback
        try:
            yield
        finally:
            self._ready = None


class _Stream:
    encoding = "utf-8"

    def __init__(self, channel: "asyncssh.SSHServerChannel[str]") -> None:
        self._channel = channel

    def write(self, text: str) -> None:
        with contextlib.suppress(BrokenPipeError):  # The guest may have disconnected.
            self._channel.write(text)

    def flush(self) -> None:
        """Does nothing, since every write is sent at once."""


def screen_of(channel: "asyncssh.SSHServerChannel[str]") -> Vt100_Output:
    def size() -> Size:
        columns, rows, *_ = channel.get_terminal_size()
        return Size(min(rows or 24, MOST_ROWS), min(columns or 80, MOST_COLUMNS))

    stream: Any = _Stream(channel)
    return Vt100_Output(stream, size, channel.get_terminal_type(), enable_cpr=False)
