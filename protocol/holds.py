"""Why a table stands still. While it has a reason, its games' timers are stopped."""

from typing import Literal

from kinapa.protocol.messages import Roster

HoldReason = Literal[
    "moving",  # An heir is opening the table on another server.
    "unsaved",  # The server cannot write to its disk, so a move could be lost.
    "empty",  # Nobody is connected.
    "alone",  # The host has lost every other player, who may well be playing elsewhere.
    "paused",
    "gathering",  # The server has restarted or woken, and players are on their way back.
    "returning",  # The table has just moved here, and waits for those who were seated.
    "reading",  # A game's opening waits for newcomers to read its rules. Other games go on.
]


def hold_reason(roster: Roster) -> HoldReason | None:
    """Gives the reason that matters most to the players, where there are several.

    The server puts it in the roster. A client works it out itself only for release 1.0 or 1.1.
    """
    reasons: dict[HoldReason, object] = {
        "moving": roster.handover and roster.handover.due,
        "unsaved": roster.unsaved,
        "empty": all(person.bot or person.away for person in roster.people),
        "alone": roster.alone,
        "paused": roster.paused_by,
        "gathering": roster.gathering,
        "returning": roster.returning,
        "reading": roster.reading,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)
