"""What a member can change of a league from its ladder. Each change is a mark."""

from functools import partial

from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.archive.league_pages import MarksFlow
from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu, TextQuestion
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.texts import listings
from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import clean_name, printable
from kinapa.storage.ladder import read_ladder
from kinapa.storage.marks_in_force import ALL_SEASONS


class LeagueChanges:
    def __init__(self, flow: ArchiveFlow, league: str) -> None:
        self._flow, self._league = flow, league

    def offers(self, draft: Draft) -> list[Offer]:
        _ = self._flow.texts
        season = _("Ratings start afresh. The old season's ladder is kept.")
        until = _("After that day its champion is named, and the next season begins.")
        merge = _("For somebody who has played under two names.")
        marks = _("Every merge, season and struck game, and who made it. Undo any of them.")
        last_day = _("Give this season a last day")
        return [
            draft.offer("new_season", _("Start a season"), self._ask_season, "s", season),
            draft.offer("last_day", last_day, self._ask_last_day, "d", until),
            draft.offer("merge", _("Merge two names"), self._ask_merge, "m", merge),
            draft.offer("marks", _("Marks"), self._open_marks, "u", marks),
        ]

    def _open_marks(self) -> None:
        self._flow.presenter.open(MarksFlow(self._flow, self._league))

    def _ask_last_day(self) -> None:
        _, flow = self._flow.texts, self._flow

        def accept(typed: str) -> None:
            flow.tell_of(flow.marker(self._league).until(typed))

        about = _("Type its year, month and day, like 2027-03-31. The whole league gets it.")
        flow.ask(TextQuestion("until", _("Give this season a last day"), about, accept))

    def _ask_season(self) -> None:
        _ = self._flow.texts

        def accept(typed: str) -> None:
            name = clean_name(typed)
            title = _("Start the season {season}?", season=name)
            effect = _("Ratings start afresh. The old season's ladder is kept.")
            self._flow.confirm(self._league, title, effect, lambda marker: marker.season(name))

        self._flow.ask(
            TextQuestion("season", _("Start a season"), _("What is the season called?"), accept)
        )

    def _ask_merge(self, name: str = "") -> None:
        """A menu asks which name should go or, given that name, which one it joins."""
        _, rows = self._flow.texts, read_ladder(self._flow.archive, self._league, ALL_SEASONS).rows
        names = [row.name for key, row in sorted(rows.items()) if row.name != name]

        def pick(into: str) -> None:
            if not name:
                self._ask_merge(into)
                return
            both = {"name": printable(name), "into": printable(into)}
            title = _("Merge {name} into {into}?", **both)
            effect = _("The games of {name} count for {into}, past and future.", **both)
            self._flow.confirm(self._league, title, effect, lambda marker: marker.merge(name, into))

        def items(draft: Draft) -> list[Offer]:
            return [draft.offer("pick", printable(n), partial(pick, n), subject=n) for n in names]

        if not names:
            raise Refusal("said", text=listings.why_no_ladder(self._flow.archive, self._league, _))
        second = _("Who is {name}?", name=printable(name))
        self._flow.ask(Menu(second if name else _("Which name should go?"), items))
