"""A program on a pty, which passes for a terminal of 24-bit colour."""

import contextlib
import os
import select
import subprocess
import termios
import time

Size = tuple[int, int]
SIZES = (80, 24), (160, 48)
END_OF_FRAME = b"\x1b[?2026l"
# What a program asks about the background, and a dark terminal's answer.
QUESTION, ANSWER = "\x1b]11;?", "\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[?62c"


class Terminal:
    def __init__(self, *command: object, size: Size = SIZES[0]) -> None:
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(self._ours, size[::-1])
        looks = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": ""}
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | looks | {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"},
        )
        os.close(theirs)

    def fileno(self) -> int:
        return self._ours

    def read(self) -> bytes:
        data = os.read(self._ours, 65536)
        if QUESTION.encode() in data:
            self.press(ANSWER)
        return data

    def press(self, key: str) -> None:
        os.write(self._ours, key.encode())

    def shows(self, text: str) -> float:
        """The moment at which the frame that has it is complete."""
        seen = b""
        while text.encode() not in seen or seen.count(b"\x1b[?2026h") > seen.count(END_OF_FRAME):
            if not select.select([self._ours], [], [], 30)[0]:
                raise TimeoutError(text)
            seen += self.read()
        return time.perf_counter()

    def rest(self, seconds: float) -> int:
        """Returns the number of frames meanwhile."""
        end, seen = time.monotonic() + seconds, b""
        while (left := end - time.monotonic()) > 0:
            if select.select([self._ours], [], [], left)[0]:
                seen += self.read()
        return seen.count(END_OF_FRAME)

    def close(self) -> None:
        self.process.terminate()
        with contextlib.suppress(OSError):  # reading fails once it has gone
            self.rest(2)
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
