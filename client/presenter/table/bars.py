"""The bars of a table that waits for somebody, or is about to go on without the reader."""

import math
from functools import partial

from kinapa.client.presenter.core.description import Bar
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.protocol import messages
from kinapa.protocol.permissions import is_playing
from kinapa.protocol.text import printable


def alone_bar(draft: Draft, session: Session, roster: messages.Roster, _: Texts) -> Bar | None:
    if not roster.alone or session.objection(messages.Abandon(True)):
        return None
    resume = partial(session.send, messages.Pause(False))
    put_away = partial(session.send, messages.Abandon(True))
    offers = (
        draft.offer("resume", _("resume with bots"), resume, "y", subject="alone"),
        draft.offer("abandon", _("put the game away"), put_away, "x", subject="alone"),
    )
    text = _("The others are away. Resume or put away? Nobody absent is rated.")
    return Bar("alone", text, offers)


def entry_bar(draft: Draft, session: Session, roster: messages.Roster, _: Texts) -> Bar | None:
    if not roster.asking or session.objection(messages.LetIn(roster.asking[0].name, True)):
        return None
    asking = roster.asking[0]
    agree, refuse = (partial(session.send, messages.LetIn(asking.name, a)) for a in (True, False))
    name = printable(asking.name)
    if asking.television:
        text = _("The screen {name} asks to show this table, and its join code.", name=name)
    else:
        text = _("Somebody asks for {name}'s seat and cards. Is it really {name}?", name=name)
    offers = (
        draft.offer("let_in", _("let them in"), agree, "y", subject=asking.name),
        draft.offer("keep_out", _("refuse"), refuse, "x", subject=asking.name),
    )
    return Bar(f"entry/{asking.name}", text, offers)


def idle_bar(draft: Draft, session: Session, roster: messages.Roster, _: Texts) -> Bar | None:
    """Fronts take `come_back` at any key, line or tap."""
    me = session.me
    if not me or not me.idle or session.objection(messages.SitOut(me.sits_out)):
        return None
    text = _("A bot plays for you.") if is_playing(roster, me) else _("Nobody waits for you.")
    # Any request shows that the player is back, and this one changes nothing else.
    back = draft.offer("come_back", _("I am back"), partial(session.sit_out, me.sits_out), "y")
    return Bar("idle", text + " " + _("Any key or tap brings you back."), (back,))


def stand_in_bar(draft: Draft, session: Session, roster: messages.Roster, _: Texts) -> Bar | None:
    """With no turn time, no bot takes an absent player's seat until somebody asks for one."""
    if roster.options.turn_time or not session.deal:
        return None
    at_this_game = session.deal.players
    shown = (
        p.name for p in roster.people if p.gone and (p.name in at_this_game or session.has_controls)
    )
    names = [name for name in shown if not session.objection(messages.CallStandIn(name))]
    if not names:
        return None

    def call() -> None:
        for name in names:
            session.send(messages.CallStandIn(name))

    text = _.ngettext(
        "{names} is away. The game waits whenever it is their turn.",
        "{names} are away. The game waits whenever it is their turn.",
        len(names),
        names=_.join(map(printable, names)),
    )
    offer = draft.offer("stand_in", _("let a bot play"), call, "y", subject=names)
    return Bar(f"stand_in/{names}", text, (offer,))


def countdown_bar(draft: Draft, session: Session, roster: messages.Roster, _: Texts) -> Bar | None:
    starts_at, stop = roster.starts_at, messages.Ready(False)
    if starts_at is None or session.objection(stop):
        return None
    left = max(0.0, session.until(starts_at))
    draft.stale_in(left % 1 or min(left, 1))
    text = _("Most are ready: the game starts in {seconds} s.", seconds=math.ceil(left))
    if not session.has_controls:
        return Bar(f"countdown/{starts_at}", text)
    offer = draft.offer("stop_countdown", _("stop the countdown"), partial(session.send, stop), "x")
    return Bar(f"countdown/{starts_at}", text, (offer,))
