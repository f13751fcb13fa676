"""The bars of a table that waits for the reader, or is about to go on without them."""

import math
from functools import partial

from kinapa.client.presenter.core.description import Bar
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.protocol import messages


def alone_bar(draft: Draft, session: Session, controls: Controls, _: Texts) -> Bar | None:
    if not controls.roster.alone or controls.why_not(hosting=True, playing=True):
        return None
    resume, put_away = (
        partial(session.send, request)
        for request in (messages.Pause(False), messages.Abandon(True))
    )
    offers = (
        draft.offer("resume", _("resume with bots"), resume, "y", subject="alone"),
        draft.offer("abandon", _("put the game away"), put_away, "x", subject="alone"),
    )
    return Bar(
        "alone", _("The others are away. Resume or put away? Nobody absent is rated."), offers
    )


def idle_bar(draft: Draft, session: Session, controls: Controls, _: Texts) -> Bar | None:
    """Fronts take `come_back` at any key, line or tap."""
    me = session.me
    if not me or not me.idle or controls.why_not(hosting=True):
        return None
    text = _("A bot plays for you.") if controls.in_game else _("Nobody waits for you.")
    back = draft.offer("come_back", _("I am back"), partial(session.sit_out, me.sits_out), "y")
    return Bar("idle", text + " " + _("Any key or tap brings you back."), (back,))


def countdown_bar(draft: Draft, session: Session, controls: Controls, _: Texts) -> Bar | None:
    starts_at = controls.roster.starts_at
    if starts_at is None or controls.why_not(hosting=True, playing=False):
        return None
    left = max(0.0, session.until(starts_at))
    draft.stale_in(left % 1 or min(left, 1))
    text = _("Most are ready: the game starts in {seconds} s.", seconds=math.ceil(left))
    if not session.has_controls:
        return Bar(f"countdown/{starts_at}", text)
    stop = partial(session.send, messages.Ready(False))
    offer = draft.offer("stop_countdown", _("stop the countdown"), stop, "x")
    return Bar(f"countdown/{starts_at}", text, (offer,))
