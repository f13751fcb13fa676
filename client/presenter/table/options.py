"""A table's options: as the lobby's settings, and by name for a front that takes typed words."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.help import switch
from kinapa.client.session import News, Session
from kinapa.client.texts import Texts
from kinapa.client.texts.recap import match_goal
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.options import Options, checked, first_game_switch

_WINDOWS = (2, 3, 4, 5, 7, 10, 15, 20, 30)
_TURN_TIMES = (0, 15, 30, 60, 120)
_MATCHES = (*((wins, 0) for wins in (1, 2, 3, 5, 10)), *((0, m) for m in (10, 20, 30, 45, 60)))


class TableOptions:
    def __init__(self, session: Session, texts: Texts) -> None:
        self._session, self._texts = session, texts
        self._asked: Options | None = None

    @property
    def wanted(self) -> Options:
        """As last asked for, so that quick changes add up even on a slow link."""
        assert self._session.roster
        return self._asked or self._session.roster.options

    def hear(self, news: News) -> None:
        granted = isinstance(news, messages.Roster) and news.options == self._asked
        if granted or isinstance(news, (messages.Refused, messages.Welcome, messages.Deal)):
            self._asked = None

    def change(self, **changes: Any) -> None:
        options = checked(replace(self.wanted, **changes))
        if options != self.wanted:
            self._session.send(messages.Configure(options))
            self._asked = options

    def set_by_name(self, order: str) -> None:
        """As in `turn-time 60`. A switch takes `on` or `off`."""
        name, _, text = order.replace("=", " ", 1).partition(" ")
        name, text = name.lower().strip("-").replace("-", "_"), text.strip()
        field = next((field for field in fields(Options) if field.name == name), None)
        if not field or not text:
            raise Refusal("option_unknown")
        # What the text may stand for, likeliest first. The option's type takes the first that fits.
        readings: dict[str, list[Any]] = {"off": [False, None, "", 0], "on": [True, text]}
        for reading in readings.get(text, [text, text.replace(",", ".")]):
            try:
                value = msgspec.convert(
                    reading, field.type, strict=isinstance(reading, bool | None)
                )
            except msgspec.ValidationError:
                continue
            return self.change(**{name: value})
        raise Refusal("field_malformed", field=name.replace("_", "-"))

    def add_bots(self, by: int) -> None:
        most = self.most_bots
        self.change(bots=max(0, min(most, min(most, self.wanted.bots) + by)))

    @property
    def most_bots(self) -> int:
        assert self._session.roster
        people = sum(person.seated and not person.bot for person in self._session.roster.people)
        return 0 if self.wanted.party else self.wanted.capacity - max(1, people)

    def settings(self, draft: Draft, closed: str) -> list[Offer]:
        _, options = self._texts, self.wanted

        def toggle(name: str, label: str, about: str, key: str = "", **more: Any) -> Offer:
            on = getattr(options, name)
            flip = partial(self.change, **(more or {name: not on}))
            return switch(draft, _, name, label, on, flip, key, about, closed)

        def scale(name: str, label: str, steps: Sequence[float], about: str) -> Offer:
            now = getattr(options, name)
            value = _("{seconds} s", seconds=f"{now:g}") if now else _("no limit")

            def step(by: int) -> None:
                self.change(**{name: _stepped(sorted({*steps, now}), now, by)})

            return draft.setting(name, label, value, step, about=about, closed=closed)

        beginners = _("For beginners: a longer count, the memory aid and no time limit.")
        party = _("For 5 to 64 people: several tables, mixed each round, and then a final.")
        count = _("How long everybody has to raise a hand. Lengthen it for whoever needs that.")
        turn_time = _("When it runs out, a bot makes that one move.")
        dummy = _("An extra seat that nobody holds, for four to seven. Three always have one.")
        return [
            *([] if options.party else self._bot_settings(draft, closed)),
            toggle("first_game", _("First game"), beginners, "f", **first_game_switch(options)),
            toggle("party", _("Party"), party, "p", party=not options.party, players=None, bots=0),
            self._match(draft, closed),
            scale("window", _("Count"), _WINDOWS, count),
            scale("turn_time", _("Time for a move"), _TURN_TIMES, turn_time),
            toggle("memory_aid", _("Memory aid"), _("Flipped objects keep their numbers showing.")),
            toggle("dummy", _("Dummy seat"), dummy),
        ]

    def _bot_settings(self, draft: Draft, closed: str) -> list[Offer]:
        _, options = self._texts, self.wanted
        levels = {
            "easy": (_("easy"), _("Forgetful, and never lies. A beginner beats it.")),
            "normal": (_("normal"), _("Remembers the objects, and bluffs now and then.")),
            "hard": (_("hard"), _("Tracks every card that it has a right to know of.")),
        }
        level, about = levels.get(options.bot_level, (options.bot_level, ""))

        def step(by: int) -> None:
            self.change(bot_level=_stepped(list(levels), options.bot_level, by))

        fair = _("Bots see only what a person in their seat would.")
        return [
            draft.setting("bots", _("Bots"), str(options.bots), self.add_bots, "b", fair, closed),
            draft.setting("bot_level", _("Their level"), level, step, about=about, closed=closed),
        ]

    def _match(self, draft: Draft, closed: str) -> Offer:
        _, options = self._texts, self.wanted

        def step(by: int) -> None:
            now = options.rounds_needed if options.party else options.wins_needed
            goal, minutes = _stepped(_MATCHES, (now, options.minutes), by)
            self.change(wins=goal, rounds=goal, minutes=minutes)

        about = _("Play to so many wins, or for so many minutes.")
        if options.party:
            about = _("Play so many rounds, or for so many minutes, before the final.")
        return draft.setting("match", _("Match"), match_goal(options, _), step, "m", about, closed)


def _stepped(steps: Sequence[Any], now: Any, by: int) -> Any:
    return steps[(steps.index(now) + by) % len(steps)] if now in steps else steps[0]
