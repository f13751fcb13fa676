"""A screen on a real terminal: its input goes to the screen, and the screen's canvases to it."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Callable
from typing import Protocol

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.output import Output, create_output

from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.colours import is_light
from kinapa.client.tui.toolkit.decoder import Background, Click, Decoder, Event, Paste, as_text
from kinapa.client.tui.toolkit.display import Display
from kinapa.protocol.clock import Alarm, Clock

POLL = 0.25  # for what no signal tells: a resize on Windows, and `fg` after `bg`
ANSWER_WAIT = 0.15  # for the background's colour. A later answer still changes the theme.


class Screen(Protocol):
    on_change: Callable[[], object]  # set by `run_screen`; it asks for a redraw
    on_copy: Callable[[str], object]  # likewise; it is given text for the clipboard
    light_terminal: bool  # likewise, if the terminal tells its background

    @property
    def ended(self) -> bool: ...
    @property
    def call(self) -> str:
        """What the player is wanted for, if anything. It goes in the window's title."""

    @property
    def bell(self) -> bool: ...
    @property
    def depth(self) -> int:
        """Bits of colour."""

    @property
    def due_in(self) -> float:
        """Seconds until what `draw` gives may be seen. Drawn ahead, it is on time anywhere."""

    def draw(self, width: int, height: int) -> Canvas: ...
    def press(self, key: str) -> None:
        """`key` is one character, or a name such as `enter`, `c-a` or `alt-backspace`."""

    def paste(self, text: str) -> None: ...
    def click(self, x: int, y: int) -> None: ...
    def quit(self) -> None: ...
    def interrupt(self) -> None:
        """Ctrl-C, which may ask something before it quits."""


class FrameScheduler(Protocol):
    """Says when a frame may be drawn, in a process that has other screens to draw."""

    def add(self, draw: Callable[[], object]) -> None: ...
    def discard(self, draw: Callable[[], object]) -> None: ...


async def run_screen(
    screen: Screen,
    clock: Clock,
    source: Input | None = None,
    output: Output | None = None,
    least_frame: Callable[[], float] = float,
    allows_key: Callable[[], bool] = lambda: True,
    frames: FrameScheduler | None = None,
) -> None:
    """Show a screen until it ends. However this ends, the terminal is left as it was found.

    Without a `source` the terminal is this process's own, and only then can it suspend us.
    """
    terminal = _Terminal(clock, source or create_input(), Display(output or _own_output()))
    stale = Alarm(clock)
    redraw, shown_call = terminal.changed.set, ""

    def ask_for_frame() -> None:
        # A count or a turn that has just come does not wait, since the player's time is running.
        if frames and screen.call in ("", shown_call):
            frames.add(redraw)
        else:
            redraw()

    screen.on_change, screen.on_copy = ask_for_frame, terminal.display.copy
    with contextlib.ExitStack() as at_end:
        at_end.callback(screen.quit)
        at_end.callback(terminal.leave)
        at_end.callback(stale.clear)
        if source is None:
            terminal.watch_own_process(at_end)
        terminal.enter()
        if terminal.display.can_be_asked(screen.depth):
            await _learn_background(screen, terminal, stale)
        while not (screen.ended or terminal.gone):
            if frames:
                frames.discard(redraw)
            if terminal.entered:
                shown_call = screen.call
                canvas = screen.draw(*terminal.display.size)
                terminal.display.prepare(canvas, screen.depth)
                if wait := screen.due_in:
                    stale.after(wait, (due := asyncio.Event()).set)
                    await due.wait()
                terminal.display.flush()
                terminal.display.call(screen.call, screen.bell)
                if canvas.stale_after is not None:
                    stale.after(max(canvas.stale_after, least_frame()), ask_for_frame)
            await asyncio.sleep(0)  # even a screen that always changes lets others run
            if not terminal.gone:
                await terminal.changed.wait()
            for event in terminal.take_events():
                if not screen.ended and (event == "c-c" or allows_key()):
                    _act(event, screen, terminal)
            terminal.changed.clear()


def _own_output() -> Output:
    """Gives standard output with a buffer, which finishes a write that a signal interrupts.

    Under PYTHONUNBUFFERED there is none, and prompt_toolkit would drop the rest of the frame.
    """
    descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
    return create_output(open(descriptor, "w", encoding=encoding, closefd=False))


async def _learn_background(screen: Screen, terminal: "_Terminal", alarm: Alarm) -> None:
    """Before the first frame, which would otherwise flash in the wrong theme."""
    terminal.display.ask_background()
    alarm.after(ANSWER_WAIT, terminal.heard.set)
    await terminal.heard.wait()
    alarm.clear()
    for event in terminal.peek_events():
        if isinstance(event, Background):
            _act(event, screen, terminal)


def _act(event: Event, screen: Screen, terminal: "_Terminal") -> None:
    match event:
        case Paste(text):
            screen.paste(text)
        case Click(x, y):
            screen.click(x, y)
        case Background(colour) if colour:
            screen.light_terminal = is_light(colour)
        case "c-c":
            screen.interrupt()
        case "c-l":
            terminal.display.forget()
            if terminal.display.can_be_asked(screen.depth):
                terminal.display.ask_background()
        case "c-z":
            terminal.suspend()
        case str():
            screen.press(event)


class _Terminal:
    """Takes a terminal, reads it, and gives it back, as often as job control asks."""

    def __init__(self, clock: Clock, source: Input, display: Display) -> None:
        self.display = display
        self.changed = asyncio.Event()
        self.heard = asyncio.Event()  # once anything at all has come from it
        self.entered = False
        self._source, self._decoder = source, Decoder()
        self._raw_mode = source.raw_mode()  # made once, since it notes the settings to put back
        self._undo = contextlib.ExitStack()
        self._events: list[Event] = []
        self._silence, self._poll = Alarm(clock), Alarm(clock)
        self._own = False

    @property
    def gone(self) -> bool:
        return self._source.closed or self.display.gone

    def enter(self) -> None:
        self.entered = True
        self._undo.enter_context(self._raw_mode)
        self._undo.enter_context(self._source.attach(self._read))
        self._undo.callback(self.display.leave)
        self.display.enter()

    def leave(self) -> None:
        self.entered = False
        self._silence.clear()
        self._poll.clear()
        self._undo.close()

    def peek_events(self) -> list[Event]:
        return list(self._events)

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _read(self) -> None:
        text = as_text([*self._source.read_keys(), *self._source.flush_keys()])
        self._add(self._decoder.feed(text))

    def _add(self, events: list[Event]) -> None:
        self._silence.clear()
        if patience := self._decoder.patience:
            self._silence.after(patience, lambda: self._add(self._decoder.expire()))
        self._events += events
        if events or self.gone:
            self.heard.set()
            self.changed.set()

    if sys.platform == "win32":

        def watch_own_process(self, at_end: contextlib.ExitStack) -> None:
            def look() -> None:
                if self.display.resized:
                    self.changed.set()
                self._poll.after(POLL, look)

            self._poll.after(POLL, look)

        def suspend(self) -> None:
            """Windows has no job control."""

    else:

        def watch_own_process(self, at_end: contextlib.ExitStack) -> None:
            self._own, loop = True, asyncio.get_running_loop()
            for number, handler in (
                (signal.SIGWINCH, self._redraw),
                (signal.SIGTSTP, self._stop),
                (signal.SIGCONT, self._resume),
            ):
                loop.add_signal_handler(number, handler)
                at_end.callback(loop.remove_signal_handler, number)

        def suspend(self) -> None:
            """Stop the whole job. The system declines if no shell is there to resume it."""
            if self._own:
                self.leave()
                loop = asyncio.get_running_loop()
                loop.remove_signal_handler(signal.SIGTSTP)
                os.killpg(0, signal.SIGTSTP)
                loop.add_signal_handler(signal.SIGTSTP, self._stop)
                self._poll.after(0, self._resume)

        def _stop(self) -> None:
            self.leave()
            signal.raise_signal(signal.SIGSTOP)

        def _resume(self) -> None:
            with contextlib.suppress(OSError):  # it is not the controlling terminal
                if os.tcgetpgrp(self._source.fileno()) != os.getpgrp():
                    self._poll.after(POLL, self._resume)
                    return
            self.leave()  # SIGSTOP gave no chance to, and the shell has changed the modes since
            self.enter()
            self.changed.set()

        def _redraw(self) -> None:
            self.display.forget()
            self.changed.set()
