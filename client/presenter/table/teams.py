"""The teams before a match: the first player swaps two players, or has lots drawn again."""

from functools import partial

from kinapa.client.presenter.core.description import Offer, Text
from kinapa.client.presenter.core.dialogs import Menu, Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.session import News, Session
from kinapa.client.texts.teams import line_up, next_teams, team_name
from kinapa.engine.refusal import Refusal
from kinapa.engine.teams import Team
from kinapa.protocol import messages
from kinapa.protocol.text import printable


class TeamChanges:
    def __init__(self, flow: Flow, session: Session, controls: Controls) -> None:
        self._flow, self._session, self._texts = flow, session, flow.texts
        self._controls = controls
        self._changed_by = ""

    def hear(self, news: News) -> None:
        """Everybody is told of a change, once the roster that follows its notice has come."""
        _ = self._texts
        if isinstance(news, messages.Notice) and news.code == "teams_changed":
            self._changed_by = printable(str(news.facts.get("name", "")))
        elif isinstance(news, messages.Roster) and self._changed_by:
            changed = _("{name} has changed the teams.", name=self._changed_by)
            self._changed_by = ""
            self._flow.presenter.notify(f"{changed} {line_up(next_teams(news), _)}")

    def list_offer(self, draft: Draft) -> Offer:
        """It has no key, since a screen keeps the teams on show."""
        teams = line_up(next_teams(self._controls.roster), self._texts)
        closed = "" if teams else self._flow.explain(Refusal("no_teams"))
        show = partial(self._flow.ask, Reading("", [Text(teams)]))
        return draft.offer("list_teams", "", show, closed=closed)

    def offer(self, draft: Draft, key: str = "") -> Offer:
        _, closed = self._texts, self._controls.why_not(messages.DrawTeams())
        if not closed and not all(next_teams(self._controls.roster)):
            closed = _("Each team needs a player first.")
        label, about = _("Change the teams"), _("Swap two players, or draw the teams again.")
        ask = partial(self._ask_for_first, label)
        return draft.offer("change_teams", label, ask, key, about, closed=closed)

    def _ask_for_first(self, title: str) -> None:
        _, draw_again = self._texts, partial(self._session.send, messages.DrawTeams())

        def items(draft: Draft) -> list[Offer]:
            people = [
                draft.offer("swap_out", name, partial(self._ask_for_second, key), subject=key)
                for key, name in self._members(0).items()
            ]
            return [*people, draft.offer("draw_teams", _("Draw lots again"), draw_again)]

        question = _("Who leaves the {team}?", team=team_name(0, _))
        self._flow.ask(Menu(title, items, question))

    def _ask_for_second(self, first: str) -> None:
        _ = self._texts

        def swap(other: str) -> None:
            self._session.send(messages.SwapPlayers(first, other))

        def items(draft: Draft) -> list[Offer]:
            return [
                draft.offer("swap_in", name, partial(swap, key), subject=key)
                for key, name in self._members(1).items()
            ]

        facts = {"name": printable(first), "team": team_name(1, _)}
        question = _("{name} joins the {team}. In whose place?", **facts)
        self._flow.ask(Menu(_("Change the teams"), items, question))

    def _members(self, team: Team) -> dict[str, str]:
        """Gives each member's name, and how it is shown."""
        return {name: printable(name) for name in next_teams(self._controls.roster)[team]}
