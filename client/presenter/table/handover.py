"""Passing the table to another laptop: what the host is asked, and what an heir is offered."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from kinapa.client.presenter.core.description import Bar, Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.game.timeline import Timeline
from kinapa.client.session import Change, News, Session
from kinapa.client.texts.narration import Sentence
from kinapa.protocol import messages
from kinapa.protocol.text import printable

READING_TIME = 1.0  # A key that comes sooner cannot have been meant for the offer.

Then = Literal["stay", "leave", "quit"]  # This is what the host does once the table has moved.


class HandoverPresenter:
    def __init__(self, flow: Flow, session: Session, timeline: Timeline) -> None:
        self._flow, self._session, self._texts, self._timeline = flow, session, flow.texts, timeline
        self._then: Then = "stay"
        self._chosen = ""
        self._question: Menu | None = None
        self._offered_at = 0.0

    @property
    def _roster(self) -> messages.Roster:
        assert self._session.roster
        return self._session.roster

    @property
    def ends_program(self) -> bool:
        """Tells whether the session ended as a host who was quitting passed the table on."""
        roster = self._session.roster
        moved = roster and roster.handover and roster.handover.due
        return self._then == "quit" and bool(moved) and not self._session.cause

    def hear(self, news: News) -> None:
        _, session, presenter = self._texts, self._session, self._flow.presenter
        if news is Change.TABLE_OFFERED:
            self._offered_at = session.clock.now()
        elif news is Change.TABLE_MOVED and session.roster:
            host = session.roster.host
            if session.is_host:
                text = _("The table is now on your laptop.")
            elif host:
                text = _("The table is now at {name}'s.", name=printable(host))
            else:
                text = _("The table has moved.")
            self._timeline.add(Sentence(text))
        elif isinstance(news, messages.Roster) and not self._heirs and self._question:
            self._question.close()
        elif isinstance(news, messages.Notice) and news.code.startswith("handover_"):
            if self._then != "stay":  # They might shut the laptop, thinking that it has moved.
                presenter.notify(_("The table is still on your laptop."), "warning", lasting=True)
            self._then = "stay"

    def pass_on(self, draft: Draft, key: str = "") -> Offer:
        _, why = self._texts, self._session.objection(messages.OfferTable(""))
        closed = self._flow.explain(why) if why else ""
        if not self._heirs:
            closed = closed or _("Nobody else here has a Kinapa that could host the table.")
        about = _("Another laptop hosts it, with the same options and scores.")
        ask = partial(self._ask, "stay", None)
        return draft.offer("pass_on", _("Pass the table on"), ask, key, about, closed=closed)

    def before_going(self, then: Then, go: Act) -> None:
        if self._heirs:
            self._ask(then, go)
        else:
            go()

    def ask_once_before_quitting(self) -> bool:
        """Tells whether it has asked. It does not if there is no heir, or a second time."""
        asking = self._question in self._flow.dialogs and self._question and not self._question.done
        if asking or self._then == "quit" or not self._heirs:
            return False
        self._ask("quit", self._flow.presenter.quit)
        return True

    def bar(self, draft: Draft, answering: bool) -> Bar | None:
        """An offer steps aside while the reader is `answering` a count."""
        session, handover = self._session, self._roster.handover
        if session.follower.offered:
            return None if answering else self._offer(draft)
        if not handover or handover.due or not session.is_host or session.lost_at is not None:
            return None
        _, name = self._texts, printable(handover.to)
        if handover.accepted:
            text = _("The table moves to {name}'s after this game.", name=name)
        else:
            text = _("Waiting for {name} to accept the table.", name=name)
        if self._then == "quit":
            text += " " + _("Then Kinapa quits.")
        return Bar(text, text, (draft.offer("keep_table", _("cancel"), self._cancel, "x"),))

    @property
    def _heirs(self) -> list[str]:
        if self._session.objection(messages.OfferTable("")):
            return []
        return [heir.name for heir in self._roster.heirs]

    def _offer(self, draft: Draft) -> Bar:
        _, session, roster = self._texts, self._session, self._roster
        follower = session.follower
        if follower.may_be_own_link:
            text = _("Nobody answers: it may be your own Wi-Fi. Host the table anyway?")
            draft.stale_in(1)  # Somebody may answer yet.
        elif session.lost_at is not None:
            text = _("The host is gone. Host the table on your laptop?")
        elif roster.playing and roster.handover and not roster.handover.now:
            text = _("{name} asks you to host after this game.", name=printable(roster.host or ""))
        else:
            text = _("{name} asks you to host the table now.", name=printable(roster.host or ""))
        wait = self._offered_at + READING_TIME - session.clock.now()
        draft.stale_in(wait)
        early, gone = _("Read the offer, then answer again.") if wait > 0 else "", session.lost_at
        offers = (
            draft.offer("take_over", _("take over"), follower.take_over, "y", closed=early),
            draft.offer("decline", _("decline"), follower.decline, "x", closed=early),
        )
        return Bar(f"offer/{gone}/{self._offered_at}", text, offers)

    def _ask(self, then: Then, go: Act | None) -> None:
        _ = self._texts
        text = _("The options and the scores move to the other laptop.")
        if self._roster.playing:
            text += " " + _("If it moves at once, this game is dealt again and does not count.")
        if go:
            text = _("The table is on your laptop, and stops when that sleeps.") + " " + text
        self._question = Menu(
            _("Pass the table on?"), lambda draft: list(self._items(draft, then, go)), text
        )
        self._flow.ask(self._question)

    def _items(self, draft: Draft, then: Then, go: Act | None) -> Iterator[Offer]:
        _, heirs, playing = self._texts, self._heirs, self._roster.playing
        if heirs:
            heir = self._chosen if self._chosen in heirs else heirs[0]
            name, send = printable(heir), partial(self._hand_over, heir, then)

            def step(by: int) -> None:
                self._chosen = heirs[(heirs.index(heir) + by) % len(heirs)]

            if playing:
                label = _("To {name}, after this game", name=name)
                yield draft.offer("pass_later", label, partial(send, False), "a", subject=heir)
            label, now = _("To {name}, at once", name=name), partial(send, True)
            yield draft.offer("pass_now", label, now, "n", subject=heir)
            if len(heirs) > 1:
                yield draft.setting("heir", _("Choose who"), name, step, "w")
        if go and then == "quit":
            yield draft.offer("quit", _("Just quit"), go, "q")
        elif go:
            yield draft.offer("leave", _("Just leave"), go, "j")
        yield draft.offer("stay", _("Not now"), lambda: None)

    def _hand_over(self, heir: str, then: Then, now: bool) -> None:
        self._session.send(messages.OfferTable(heir, now, leaving=then != "stay"))
        self._then = then

    def _cancel(self) -> None:
        self._session.send(messages.OfferTable(""))
        self._then = "stay"
