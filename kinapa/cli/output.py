"""Standard output that remembers a failed write, which argparse or an event loop would swallow."""

import errno
from collections.abc import Callable
from typing import Any, TextIO

from kinapa.engine.refusal import Refusal


class WatchedOutput:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.error: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> Any:
        return self._watch(self._stream.write, text)

    def flush(self) -> None:
        self._watch(self._stream.flush)

    def _watch(self, act: Callable[..., object], *arguments: str) -> Any:
        try:
            return act(*arguments)
        except OSError as error:
            self.error = self.error or error
            raise


def output_refusal(error: OSError) -> Refusal:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Refusal("output_full")
    return Refusal("output_error", reason=error.strerror or str(error))
