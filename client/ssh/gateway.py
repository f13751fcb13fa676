"""The SSH server. It lets anybody log in to a `GuestShell`, and asyncssh refuses all else."""

from typing import Any

import asyncssh
import asyncssh.connection
from asyncssh.saslprep import SASLPrepError, saslprep

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.presenter.entry.guest_list import GuestList
from kinapa.client.ssh.frame_queue import FrameQueue
from kinapa.client.ssh.guest_link import LONGEST_SILENCE
from kinapa.client.ssh.shell import GuestShell, ShellServices
from kinapa.protocol import limits

KEEPALIVE_SECONDS = 5.0


def _any_user_name(name: str) -> str:
    """Accepts the names that SASLprep refuses, such as emoji, since the table judges names."""
    try:
        return saslprep(name)
    except SASLPrepError:
        return name


class SshGateway:
    def __init__(self, services: GuestServices, language: str) -> None:
        """`language` is for guests whose SSH client names none."""
        self.connections: set[SshConnection] = set()
        self._shared = ShellServices(
            services,
            GuestList(services.clock),
            self.connections,
            FrameQueue(services.clock),
            language,
        )

    async def listen(self, bind: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        # asyncssh has no option that relaxes its check of user names.
        vars(asyncssh.connection)["saslprep"] = _any_user_name
        return await asyncssh.listen(
            bind,
            port,
            server_factory=lambda: SshConnection(self._shared, self.connections),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            agent_forwarding=False,
            line_editor=False,
            errors="replace",
            compression_algs=None,
            login_timeout=limits.SSH_LOGIN_SECONDS,
            max_startups=None,  # Otherwise it drops logins at random once ten are waiting.
            keepalive_interval=KEEPALIVE_SECONDS,
            # asyncssh gives up later than `GuestLink`, which first restores the terminal's modes.
            keepalive_count_max=int(LONGEST_SILENCE / KEEPALIVE_SECONDS) + 2,
        )


class SshConnection(asyncssh.SSHServer):
    """One connection. Any login succeeds, and an SSH key serves only to recognise a guest."""

    def __init__(self, shared: ShellServices, connections: set["SshConnection"]) -> None:
        self._shared, self._connections = shared, connections
        self.host = ""
        self._offered_key: bytes | None = None
        self._proved_key: bytes | None = None
        self._has_shell = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self.host = conn, conn.get_extra_info("peername")[0]
        self._connections.add(self)
        total = len(self._connections)
        from_host = sum(other.host == self.host for other in self._connections)
        self._over_limit = total > limits.GUESTS or from_host > limits.GUESTS_AN_ADDRESS
        # Telling somebody that the gateway is full takes a whole login, so that has a limit too.
        if total > 2 * limits.GUESTS or from_host > 2 * limits.GUESTS_AN_ADDRESS:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered_key = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered_key = None  # The client may have named a key that it could not sign with.
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._offered_key = None
        return True

    def auth_completed(self) -> None:
        self._proved_key = self._offered_key

    def session_requested(self) -> Any:
        if self._has_shell:
            return False
        self._has_shell = True
        return GuestShell(self._shared, self._connection, self._proved_key, self._over_limit)
