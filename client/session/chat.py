"""Chat across a lost link: no line is shown twice, and none is lost in silence."""

from collections import deque

from kinapa.protocol.messages import Chat

KEPT = 64  # This is more than a server sends again.


class ChatLines:
    def __init__(self) -> None:
        self._serials: deque[int] = deque(maxlen=KEPT)
        self._unechoed: deque[str] = deque(maxlen=KEPT)
        self._doubtful: list[str] = []  # These were not echoed on a link that has gone since.

    def note_sent(self, text: str) -> None:
        self._unechoed.append(text)

    def note_refused(self) -> None:
        if self._unechoed:
            self._unechoed.popleft()

    def note_new_link(self) -> None:
        self._doubtful += self._unechoed
        self._unechoed.clear()

    def is_new(self, line: Chat, own: bool) -> bool:
        if line.serial and line.serial in self._serials:
            return False
        self._serials.append(line.serial)
        if own and line.text in self._doubtful:
            self._doubtful.remove(line.text)
        elif own and line.text in self._unechoed:
            self._unechoed.remove(line.text)
        return True

    def take_lost(self) -> list[str]:
        """Once a roster has come, the server has sent again all that it had."""
        lost, self._doubtful = self._doubtful, []
        return lost
