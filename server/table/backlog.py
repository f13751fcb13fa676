"""A table's last lines of chat and its last games, for whoever's link was down at the time."""

from collections import deque

from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Chat, FinishedGame, Missed
from kinapa.server.state.member import Member

LINES, GAMES = 30, 20


class Backlog:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lines: deque[tuple[float, Chat]] = deque(maxlen=LINES)
        self._games: deque[tuple[float, FinishedGame]] = deque(maxlen=GAMES)
        # Serials start from the date, so that a restarted server repeats none.
        self._serial = int(1000 * clock.date())

    def add_line(self, name: str, text: str) -> Chat:
        self._serial += 1
        self._lines.append((self._clock.now(), line := Chat(name, text, self._serial)))
        return line

    def add_game(self, game: FinishedGame) -> None:
        self._games.append((self._clock.now(), game))

    def catch_up(self, member: Member) -> None:
        since = member.heard_until
        # Release 1.0 reads no serials, so it would show twice a line that had reached it after all.
        if since is not None and member.peer and "hosting" in member.peer.features:
            for said_at, line in self._lines:
                if said_at >= since:
                    member.send(line)
        for ended_at, game in self._games:
            if (since is None or ended_at >= since) and member.name in game.record.players:
                member.send(Missed(game))
