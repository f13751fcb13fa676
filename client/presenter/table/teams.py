"""What the first player can do about the teams: swap two players, or have them drawn again."""

from functools import partial

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.session import Session
from kinapa.client.texts.teams import next_teams, team_name
from kinapa.engine.teams import Team
from kinapa.protocol import messages
from kinapa.protocol.text import printable


class TeamChanges:
    def __init__(self, flow: Flow, session: Session, controls: Controls) -> None:
        self._flow, self._session, self._texts = flow, session, flow.texts
        self._controls = controls

    def offer(self, draft: Draft, key: str = "") -> Offer:
        _, why = self._texts, self._session.objection(messages.DrawTeams())
        closed = self._flow.explain(why) if why and why.code != "teams_stay" else ""
        if not closed and not all(next_teams(self._controls.roster)):
            closed = _("Each team needs a player first.")
        label, about = _("Change the teams"), _("Swap two players, or draw the teams again.")
        ask = partial(self._ask_for_first, label)
        return draft.offer("change_teams", label, ask, key, about, closed=closed)

    def _ask_for_first(self, title: str) -> None:
        _, again = self._texts, messages.DrawTeams()

        def items(draft: Draft) -> list[Offer]:
            send, closed = partial(self._session.send, again), self._controls.why_not(again)
            people = [
                draft.offer("swap_out", name, partial(self._ask_for_second, key), subject=key)
                for key, name in self._members(0).items()
            ]
            return [*people, draft.offer("draw_teams", _("Draw lots again"), send, closed=closed)]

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
