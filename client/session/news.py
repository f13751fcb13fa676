"""What a session tells its listeners."""

from dataclasses import dataclass
from enum import Enum, auto

from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Report


class Change(Enum):
    """News that is no report."""

    COUNT_OPENED = auto()
    COUNT_CLOSED = auto()
    LINK_LOST = auto()
    RATED = auto()
    TABLE_OFFERED = auto()
    OFFER_WITHDRAWN = auto()
    TABLE_MOVED = auto()  # It comes just ahead of the new server's first roster.
    ENDED = auto()


@dataclass(frozen=True)
class LocalError:
    """Something went wrong on this machine. The table knows nothing of it."""

    why: Refusal


News = Report | Change | LocalError
