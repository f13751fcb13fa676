"""A table's options: as the lobby's settings, and by name for a front that takes typed words."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.help import switch
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.session import News, Session
from kinapa.client.texts import NP_, Texts
from kinapa.client.texts.recap import match_goal
from kinapa.client.texts.spelling import fold
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MAX_PLAYERS
from kinapa.protocol import messages
from kinapa.protocol.options import (
    FEWEST_FOR_TEAMS,
    FIRST_GAME,
    OPTION_FEATURES,
    SMALLEST_PARTY,
    Options,
    checked,
)

_PACES = {1.0: NP_("pace", "quick"), 2.0: NP_("pace", "normal"), 3.0: NP_("pace", "relaxed")}
_WINDOWS = (2, 3, 4, 5, 7, 10, 15, 20, 30)
_TURN_TIMES = (0, 15, 30, 60, 120)
_MATCHES = (*((wins, 0) for wins in (1, 2, 3, 5, 10)), *((0, m) for m in (10, 20, 30, 45, 60)))


class TableOptions:
    def __init__(self, session: Session, texts: Texts) -> None:
        self._session, self._texts = session, texts
        self._asked: Options | None = None
        # For each switch, the values that it had to displace, to be put back when it is undone.
        self._displaced: dict[str, dict[str, Any]] = {}

    @property
    def wanted(self) -> Options:
        """Gives the options as last asked for, so that quick changes add up even on a slow link."""
        assert self._session.roster
        return self._asked or self._session.roster.options

    def hear(self, news: News) -> None:
        granted = isinstance(news, messages.Roster) and news.options == self._asked
        if granted or isinstance(news, (messages.Refused, messages.Welcome, messages.Deal)):
            self._asked = None

    def change(self, **changes: Any) -> None:
        if not all(self._session.supports(OPTION_FEATURES.get(name, "")) for name in changes):
            raise Refusal("server_lacks")
        options = checked(replace(self.wanted, **changes))
        if options != self.wanted:
            self._session.send(messages.Configure(options))
            self._asked = options

    def set_by_name(self, order: str) -> None:
        """Takes an order such as `turn-time 60`. A switch takes `on` or `off`."""
        name, _, text = order.replace("=", " ", 1).partition(" ")
        name, text = name.lower().strip("-").replace("-", "_"), text.strip()
        if name == "pace":
            name, text = "pause", self._pause_for(text)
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
            switches = {"first_game": self._switch_first_game, "party": self._switch_party}
            return switches[name](value) if name in switches else self.change(**{name: value})
        raise Refusal("field_malformed", field=name.replace("_", "-"))

    def _pause_for(self, pace: str) -> str:
        """Gives the seconds of a pace named in English or the reader's language, or else `pace`."""
        for pause, name in _PACES.items():
            if fold(pace) in (name, fold(self._texts.pgettext("pace", name))):
                return str(pause)
        return pace

    def add_bots(self, by: int) -> None:
        if (bots := self.more_bots if by > 0 else self.fewer_bots) is not None:
            self.change(bots=bots)

    @property
    def more_bots(self) -> int | None:
        """Gives the option's next value that seats more bots, if there is one."""
        now = self._bots_seated(self.wanted.bots)
        return next((n for n in range(self._most_bots + 1) if self._bots_seated(n) > now), None)

    @property
    def fewer_bots(self) -> int | None:
        now = self._bots_seated(self.wanted.bots)
        return next((n for n in reversed(range(now)) if self._bots_seated(n) < now), None)

    def _bots_seated(self, asked: int) -> int:
        """In teams, one more bot evens an odd number."""
        bots = min(asked, self._most_bots)
        players = self._people + bots
        return bots + players % 2 if self.wanted.teams and players >= FEWEST_FOR_TEAMS else bots

    @property
    def _people(self) -> int:
        assert self._session.roster
        return sum(person.seated and not person.bot for person in self._session.roster.people)

    @property
    def _most_bots(self) -> int:
        return 0 if self.wanted.party else self.wanted.capacity - max(1, self._people)

    def usual_settings(self, draft: Draft, closed: str) -> list[Offer]:
        """Gives the settings that most tables change."""
        _, options = self._texts, self.wanted
        beginners = _("For beginners: a longer count, the memory aid and no time limit.")
        party = _("For 5 to 64 people: several tables, mixed each round, and then a final.")
        first_game = self._is_first_game()
        flip_first_game = partial(self._switch_first_game, not first_game)
        flip_party = partial(self._switch_party, not options.party)
        return [
            *([] if options.party else self._bot_settings(draft, closed)),
            switch(
                draft,
                _,
                "first_game",
                _("First game"),
                first_game,
                flip_first_game,
                "f",
                beginners,
                closed,
            ),
            self._pace(draft, closed),
            self._match(draft, closed),
            *([self._teams(draft, closed)] if self._has_teams else []),
            switch(draft, _, "party", _("Party"), options.party, flip_party, "p", party, closed),
        ]

    def other_settings(self, draft: Draft, closed: str) -> list[Offer]:
        _, options = self._texts, self.wanted

        def toggle(name: OfferName, label: str, about: str) -> Offer:
            on = getattr(options, name)
            return switch(
                draft, _, name, label, on, partial(self.change, **{name: not on}), "", about, closed
            )

        def scale(name: OfferName, label: str, steps: Sequence[float], about: str) -> Offer:
            now = getattr(options, name)
            value = _("{seconds} s", seconds=f"{now:g}") if now else _("no limit")

            def step(by: int) -> None:
                self.change(**{name: _stepped(sorted({*steps, now}), now, by)})

            return draft.setting(name, label, value, step, about=about, closed=closed)

        count = _("How long everybody has to raise a hand. Lengthen it for whoever needs that.")
        turn_time = _("When it runs out, a bot makes that one move.")
        dummy = _("An extra seat that nobody holds, for four to seven. Three always have one.")
        return [
            scale("window", _("Count"), _WINDOWS, count),
            scale("turn_time", _("Time for a move"), _TURN_TIMES, turn_time),
            toggle("memory_aid", _("Memory aid"), _("Flipped objects keep their numbers showing.")),
            toggle("dummy", _("Dummy seat"), dummy),
        ]

    @property
    def _has_teams(self) -> bool:
        return self._session.supports(OPTION_FEATURES["teams"])

    def _teams(self, draft: Draft, closed: str) -> Offer:
        _, on = self._texts, self.wanted.teams
        about = _("Two teams, in which partners cover each other's bluffs. Best at six or eight.")
        flip = partial(self.change, teams=not on)
        return switch(draft, _, "teams", _("Teams"), on, flip, "t", about, closed)

    def _pace(self, draft: Draft, closed: str) -> Offer:
        _, now = self._texts, self.wanted.pause

        def step(by: int) -> None:
            self.change(pause=_stepped(sorted({*_PACES, now}), now, by))

        value = _("{seconds} s", seconds=f"{now:g}")
        if now in _PACES:
            value = _.pgettext("pace", _PACES[now])
        about = _("How long each move stays on show. It does not change the count.")
        return draft.setting("pace", _("Pace"), value, step, about=about, closed=closed)

    def _is_first_game(self) -> bool:
        """A server before 1.2 has no such option, so there it is told from the other options."""
        options = self.wanted
        if self._session.supports(OPTION_FEATURES["first_game"]):
            return options.first_game
        long_count = options.window >= FIRST_GAME["window"]
        return bool(long_count and options.memory_aid and not options.turn_time)

    def _switch_first_game(self, on: bool) -> None:
        """Switching it off puts back only those options that the player has not changed since."""
        options = self.wanted
        if on == self._is_first_game():
            return
        if on:
            self._displaced["first_game"] = {name: getattr(options, name) for name in FIRST_GAME}
            changes = FIRST_GAME | {"window": max(options.window, FIRST_GAME["window"])}
        else:
            before = self._displaced.pop("first_game", {})
            untouched = (
                name for name, value in FIRST_GAME.items() if getattr(options, name) == value
            )
            changes = {name: before.get(name, getattr(Options(), name)) for name in untouched}
        if self._session.supports(OPTION_FEATURES["first_game"]):
            changes["first_game"] = on
        self.change(**changes)

    def _switch_party(self, on: bool) -> None:
        """A number of players or bots that the other kind cannot have is set aside meanwhile."""
        options = self.wanted
        if on == options.party:
            return
        changes, displaced = self._displaced.get("party", {}), {}
        players = changes.get("players", options.players)
        if players is not None and (players < SMALLEST_PARTY if on else players > MAX_PLAYERS):
            changes, displaced = {"players": None}, {"players": players}
        switched = replace(options, party=on, **changes)
        if switched.bots >= switched.capacity:
            changes = changes | {"bots": switched.capacity - 1}
            displaced = displaced | {"bots": options.bots}
        self.change(party=on, **changes)
        self._displaced["party"] = displaced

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
        bots = self._bots_seated(options.bots) if options.teams else options.bots
        return [
            draft.setting("bots", _("Bots"), str(bots), self.add_bots, "b", fair, closed),
            draft.setting("bot_level", _("Their level"), level, step, about=about, closed=closed),
        ]

    def _match(self, draft: Draft, closed: str) -> Offer:
        _, options = self._texts, self.wanted

        def step(by: int) -> None:
            now = options.rounds_needed if options.party else options.wins_needed
            goal, minutes = _stepped(_MATCHES, (now, options.minutes), by)
            self.change(minutes=minutes, **{"rounds" if options.party else "wins": goal})

        about = _("Play to so many wins, or for so many minutes.")
        if options.party:
            about = _("Play so many rounds, or for so many minutes, before the final.")
        return draft.setting("match", _("Match"), match_goal(options, _), step, "m", about, closed)


def _stepped(steps: Sequence[Any], now: Any, by: int) -> Any:
    return steps[(steps.index(now) + by) % len(steps)] if now in steps else steps[0]
