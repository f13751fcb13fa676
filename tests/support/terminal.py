"""Kinapa in a real terminal: a pty, with pyte to show what a person would see."""

import contextlib
import os
import select
import signal
import subprocess
import sys
import time

import pyte
import pytest

from tests.support.processes import KINAPA, TIMEOUT

if sys.platform != "win32":
    import termios

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty or termios")

KEYS = {
    "enter": "\r", "escape": "\x1b", "tab": "\t", "backspace": "\x7f", "ctrl-c": "\x03",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
}  # fmt: skip
FULL_COLOUR = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
# pyte keeps private modes shifted by five bits.
ALTERNATE_SCREEN, SGR_MOUSE, MID_FRAME = 1049 << 5, 1006 << 5, 2026 << 5


class Terminal:
    def __init__(
        self,
        arguments,
        folder,
        columns=80,
        rows=24,
        command=KINAPA,
        background="00",
        variables=FULL_COLOUR,
    ):
        self.folder = folder
        self.screen = pyte.Screen(columns, rows)
        self.output = b""
        self._background = background  # each channel of the colour that it reports, if any
        self._stream = pyte.ByteStream(self.screen)
        # Our end of the program's side stays open, so that its settings outlive the program.
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, (rows, columns))
        self.at_first = self.state
        self.process = subprocess.Popen(
            [*command, *map(str, arguments), "--data-dir", str(folder)],
            stdin=self._slave, stdout=self._slave, stderr=self._slave, start_new_session=True,
            env=os.environ | variables,
            # A shell's background job, as the tests may be, ignores it and passes that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )  # fmt: skip

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def state(self):
        """All that a program must put back: the line's settings, the modes and the cursor."""
        line = termios.tcgetattr(self._slave)
        line[3] &= ~termios.PENDIN  # no setting: macOS raises it by itself when raw mode ends
        return line, set(self.screen.mode), self.screen.cursor.hidden

    def press(self, *keys):
        """Each is a name in KEYS, or else text to type."""
        os.write(self._master, "".join(KEYS.get(key, key) for key in keys).encode())

    def click(self, x, y):
        self.press(*(f"\x1b[<0;{x + 1};{y + 1}{end}" for end in "Mm"))

    def click_on(self, text):
        self.wait_for(text)
        y, row = next((y, row) for y, row in enumerate(self.screen.display) if text in row)
        self.click(row.index(text), y)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))
        self.process.send_signal(signal.SIGWINCH)  # it is not the controlling terminal

    def read(self, wait=0.02):
        """Take in what has been printed, waiting a moment if there is nothing."""
        while select.select([self._master], [], [], wait)[0]:
            data = self.read_some(65536)
            if b"\x1b]11;?" in data and self._background:
                self.press(f"\x1b]11;rgb:{'/'.join([self._background] * 3)}\x1b\\\x1b[?62c")
            wait = 0

    def read_some(self, most):
        data = os.read(self._master, most)
        self.output += data
        self._stream.feed(data)
        return data

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while True:
            ended = self.process.poll() is not None
            self.read()
            if result := condition():
                return result
            assert not ended, f"it ended with {self.process.returncode}:\n{self.text}"
            assert time.monotonic() < deadline, f"waited in vain:\n{self.text}"

    def wait_for(self, text):
        """A frame can come in pieces, and a real terminal shows it only once it is whole."""
        self.wait_until(lambda: text in self.text and MID_FRAME not in self.screen.mode)

    def wait(self):
        """The exit status, once all that was printed has been read."""
        self.wait_until(lambda: self.process.poll() is not None)
        self.read(0)
        return self.process.returncode

    def close(self):
        self.process.kill()
        for end in (self._master, self._slave):
            with contextlib.suppress(OSError):
                os.close(end)
        self.process.wait()
