"""A table's options, as the lobby's items."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.recap import match_goal
from kinapa.client.tui.toolkit.widgets import Item, switch
from kinapa.protocol.messages import Configure, Request, Roster
from kinapa.protocol.options import Options, first_game_switch

_WINDOWS = (2, 3, 4, 5, 7, 10, 15, 20, 30)
_TURN_TIMES = (0, 15, 30, 60, 120)
_MATCHES = (*((wins, 0) for wins in (1, 2, 3, 5, 10)), *((0, m) for m in (10, 20, 30, 45, 60)))


class TableOptions:
    def __init__(self, session: Session, texts: Texts, send: Callable[[Request], None]) -> None:
        self._session, self._texts, self._send = session, texts, send
        self._asked: tuple[Roster, Options] | None = None

    @property
    def options(self) -> Options:
        """As last asked for, so that quick presses add up even on a slow link."""
        assert self._session.roster
        if self._asked and self._asked[0] is self._session.roster:
            return self._asked[1]
        return self._session.roster.options

    def change(self, **changes: Any) -> None:
        assert self._session.roster
        options = replace(self.options, **changes)
        self._send(Configure(options))
        self._asked = self._session.roster, options

    def add_bots(self, step: int) -> None:
        assert self._session.roster
        people = sum(person.seated and not person.bot for person in self._session.roster.people)
        most = self.options.capacity - max(1, people)
        if not self.options.party:  # where bots only make up a table of four
            self.change(bots=max(0, min(most, min(most, self.options.bots) + step)))

    def items(self) -> list[Item]:
        _, options = self._texts, self.options
        bots = Item(
            _("Bots"),
            key="b",
            value=str(options.bots),
            adjust=self.add_bots,
            about=_("Bots see only what a person in their seat would."),
        )
        return [
            *([] if options.party else [bots, self._level()]),
            self._first_game(),
            switch(
                _,
                _("Party"),
                options.party,
                lambda: self.change(party=not options.party, players=None, bots=0),
                _("For 5 to 64 people: several tables, mixed each round, and then a final."),
                "p",
            ),
            self._match(),
            self._scale(
                _("Count"),
                "window",
                _WINDOWS,
                _("How long everybody has to raise a hand. Lengthen it for whoever needs that."),
            ),
            self._scale(
                _("Time for a move"),
                "turn_time",
                _TURN_TIMES,
                _("When it runs out, a bot makes that one move."),
            ),
            self._switch(
                _("Memory aid"), "memory_aid", _("Flipped objects keep their numbers showing.")
            ),
            self._switch(
                _("Dummy seat"),
                "dummy",
                _("An extra seat that nobody holds, for four to seven. Three always have one."),
            ),
        ]

    def _level(self) -> Item:
        _, level = self._texts, self.options.bot_level
        levels = {
            "easy": (_("easy"), _("Forgetful, and never lies. A beginner beats it.")),
            "normal": (_("normal"), _("Remembers the objects, and bluffs now and then.")),
            "hard": (_("hard"), _("Tracks every card that it has a right to know of.")),
        }
        value, about = levels.get(level, (level, ""))

        def adjust(step: int) -> None:
            self.change(bot_level=_stepped(list(levels), level, step))

        return Item(_("Their level"), value=value, adjust=adjust, about=about)

    def _first_game(self) -> Item:
        _ = self._texts
        on, changes = self.options.first_game, first_game_switch(self.options)
        about = _("For beginners: a longer count, the memory aid and no time limit.")
        return switch(_, _("First game"), on, lambda: self.change(**changes), about, "f")

    def _match(self) -> Item:
        _, options = self._texts, self.options

        def adjust(step: int) -> None:
            now = options.rounds_needed if options.party else options.wins_needed
            goal, minutes = _stepped(_MATCHES, (now, options.minutes), step)
            self.change(wins=goal, rounds=goal, minutes=minutes)

        about = _("Play to so many wins, or for so many minutes.")
        if options.party:
            about = _("Play so many rounds, or for so many minutes, before the final.")
        return Item(_("Match"), key="m", value=match_goal(options, _), adjust=adjust, about=about)

    def _switch(self, label: str, option: str, about: str) -> Item:
        on = getattr(self.options, option)
        return switch(self._texts, label, on, lambda: self.change(**{option: not on}), about)

    def _scale(self, label: str, option: str, steps: Sequence[float], about: str) -> Item:
        _, now = self._texts, getattr(self.options, option)

        def adjust(step: int) -> None:
            self.change(**{option: _stepped(sorted({*steps, now}), now, step)})

        value = _("{seconds} s", seconds=f"{now:g}") if now else _("no limit")
        return Item(label, value=value, adjust=adjust, about=about)


def _stepped(steps: Sequence[Any], now: Any, step: int) -> Any:
    return steps[(steps.index(now) + step) % len(steps)] if now in steps else steps[0]
