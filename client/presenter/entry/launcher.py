"""The ways to a table. A front is handed these, and knows nothing of processes or servers."""

from collections.abc import Callable
from typing import Protocol

from kinapa.client.net.discovery import ServerFinder
from kinapa.client.session import JoinDetails, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import Address
from kinapa.storage.archive import Archive

Opener = Callable[[JoinDetails], Session]


class Launcher(Protocol):
    def join(self, details: JoinDetails, address: Address) -> Session: ...
    def host(self, details: JoinDetails) -> Session: ...
    def practise(self, details: JoinDetails) -> Session: ...

    def keep(self, finder: ServerFinder) -> Callable[[], object]:
        """Run a finder, and return the way to stop it."""

    def archive(self) -> Archive:
        """This person's finished games. Whoever asks for it closes it."""

    def why_no_table(self) -> Refusal: ...
    def usual_name(self) -> str: ...

    def is_own(self, fingerprint: str) -> bool:
        """Tells whether that server was started from this data folder, by hosting."""

    def still_needed(self) -> bool:
        """Whether others were left playing on this machine's server."""
