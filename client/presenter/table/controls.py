"""What a player can ask of the table. An offer is closed by the rule that the server would use."""

from collections.abc import Callable
from functools import partial

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.session import Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages


class Controls:
    def __init__(self, flow: Flow, session: Session) -> None:
        self._flow, self._session, self._texts = flow, session, flow.texts

    @property
    def roster(self) -> messages.Roster:
        assert self._session.roster
        return self._session.roster

    @property
    def in_game(self) -> bool:
        """Tells whether the reader has a seat in a running game."""
        return self.roster.playing and self._session.you is not None and not self._session.over

    @property
    def sits_out(self) -> bool:
        return bool(self._session.me and self._session.me.sits_out)

    @property
    def others_can_join(self) -> bool:
        """Nobody can join a practice table, which has no address."""
        return bool(self._session.welcome and self._session.welcome.addresses)

    def why_not(self, request: messages.Request) -> str:
        why = self._session.objection(request)
        return self._flow.explain(why) if why else ""

    def start(self, draft: Draft, key: str = "") -> Offer:
        """Offers to start at once, waiting for nobody."""
        _, request = self._texts, messages.Start(now=True)
        why, value = self._session.objection(request), ""
        if why and why.code == "too_few_players":
            needs = {"nobody_plays": _("needs a player"), "teams_too_small": _("needs three")}
            value = needs.get(str(why.facts.get("exactly")), _("needs two players"))
        about = _("Start when everybody is here. Latecomers join at the next game.")
        start, closed = partial(self._session.send, request), self.why_not(request)
        return draft.offer(
            "start", _("Start the game"), start, key, about, value=value, closed=closed
        )

    def ready(self, draft: Draft, key: str = "", label: str = "") -> Offer:
        """Offers to say that one is ready, which agrees to another game, or to take that back."""
        _, session = self._texts, self._session
        ready = bool(session.me and session.me.ready)
        request = messages.Ready(not ready)
        closed = self.why_not(request)
        if session.details.watch:
            closed = closed or _("You are watching, so nobody waits for you.")
        elif self.sits_out:
            closed = closed or _("You are sitting out, so nobody waits for you.")
        name: OfferName = "not_ready" if ready else "ready"
        label = _("I am not ready after all") if ready else label or _("I am ready")
        return draft.offer(name, label, partial(session.send, request), key, closed=closed)

    def pause(self, draft: Draft, key: str = "") -> Offer:
        _, roster = self._texts, self.roster
        request = messages.Pause(not roster.paused_by)
        closed = self.why_not(request)
        if not roster.playing and not roster.paused_by:
            closed = closed or self._why_no_pause_between_games()
        about = _("Any player can pause the game, and any can resume it.")
        if roster.options.party:
            about = _("This stops every table, and the party's clock.")
        name: OfferName = "pause" if request.paused else "resume"
        label = _("Pause") if request.paused else _("Resume")
        return draft.offer(
            name, label, partial(self._session.send, request), key, about, closed=closed
        )

    def abandon(self, draft: Draft, key: str = "") -> Offer:
        _, me = self._texts, self._session.me
        agreed = bool(me and me.abandons)
        request = messages.Abandon(not agreed)
        label = _("Play on after all") if agreed else _("Abandon this game")
        about = _("The game ends with no winner once all its players agree.")
        send, closed = partial(self._session.send, request), self.why_not(request)
        return draft.offer("abandon", label, send, key, about, subject=agreed, closed=closed)

    def sit_out(self, draft: Draft, key: str = "") -> Offer:
        """Offers to sit out or, to somebody who does or who came to watch, to be dealt in."""
        _, session = self._texts, self._session
        closed = self.why_not(messages.SitOut(True))
        if session.details.watch and session.details.via:
            closed = closed or self._flow.explain(Refusal("only_watches"))
        if session.details.watch or self.sits_out:
            about, deal_in = _("You play from the next game."), partial(session.sit_out, False)
            return draft.offer("deal_in", _("Deal me in"), deal_in, key, about, closed=closed)
        about = _("You watch from the next game, and keep your score.")
        sit_out = partial(session.sit_out, True)
        return draft.offer("sit_out", _("Sit out"), sit_out, key, about, closed=closed)

    def final_now(self, draft: Draft, key: str = "") -> Offer:
        _, request = self._texts, messages.Reschedule(final=True)
        send = partial(self._reschedule, request, _("The final comes next."))
        about = _("The final comes next, once any games under way have ended.")
        closed = self.why_not(request)
        return draft.offer("final_now", _("Final now"), send, key, about, closed=closed)

    def more_time(self, draft: Draft, key: str = "") -> Offer:
        _, request = self._texts, messages.Reschedule(final=False)
        send = partial(self._reschedule, request, _("Five minutes are added."))
        return draft.offer(
            "more_time", _("Five more minutes"), send, key, closed=self.why_not(request)
        )

    def leave(self, draft: Draft, before: Callable[[Act], None], key: str = "") -> Offer:
        """`before` is given the act of leaving, and may ask something first."""
        _, leave = self._texts, partial(before, partial(self._session.leave, keep_seat=False))
        if not self.in_game:
            return draft.offer("leave", _("Leave the table"), leave, key)

        def items(draft: Draft) -> list[Offer]:
            # Its key is not the one that led here, so that a doubled press does not answer.
            stay = draft.offer("stay", _("Stay"), lambda: None)
            return [stay, draft.offer("leave", _("Leave the game"), leave, "y")]

        about = _("A bot takes your seat for the rest of this game, which counts as lost for you.")
        ask = partial(self._flow.ask, Menu(_("Leave the game?"), items, about))
        return draft.offer("leave", _("Leave the table"), ask, key, about, subject="ask")

    def about_quitting(self) -> str:
        """Gives what becomes of the reader's seat if they quit now."""
        _, session = self._texts, self._session
        if not self.in_game or not self.others_can_join:
            return ""
        if self.roster.options.turn_time:
            return _("Your seat waits for you, and a bot plays it meanwhile.")
        if session.supports("stand_in"):
            return _("Your seat waits for you. So does the game, unless the others call in a bot.")
        return _("Your seat waits for you, and so does the game.")

    def _why_no_pause_between_games(self) -> str:
        return (
            "" if self._session.supports("pausing") else self._flow.explain(Refusal("server_lacks"))
        )

    def _reschedule(self, request: messages.Reschedule, done: str) -> None:
        self._session.send(request)
        if not self._session.supports("pausing"):  # A later server tells everybody itself.
            self._flow.presenter.notify(done)
