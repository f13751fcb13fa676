"""The SSH server. It offers a terminal with the game in it, and asyncssh refuses all else."""

import asyncio
import logging
from typing import Any

import asyncssh
import asyncssh.connection
from asyncssh.saslprep import SASLPrepError, saslprep

from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.guest import GuestFlow, GuestServices, seat_code
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.ssh.guest_link import KEPT_SECONDS, GuestLink
from kinapa.client.ssh.terminal_io import Keyboard, screen_of
from kinapa.client.texts import N_, Texts, in_every_language, language_of, shows_unicode
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.screens.full_screen import TRAITS, FullScreen
from kinapa.client.tui.toolkit.abilities import colour_depth, hints_at_light
from kinapa.client.tui.toolkit.terminal import run_screen
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Alarm
from kinapa.protocol.rate_limit import RateLimit

FRAME_A_GUEST = 0.006  # each guest makes everybody's animations this much coarser
DOUBLE_COST_CELLS = 6000  # and a frame of this size costs twice what a tiny one does
KEEPALIVE = 5.0

log = logging.getLogger(__name__)


def _any_user_name(name: str) -> str:
    """SASLprep refuses emoji and mixed directions. Here the table alone judges a name."""
    try:
        return saslprep(name)
    except SASLPrepError:
        return name


class SshGateway:
    def __init__(self, services: GuestServices, language: str) -> None:
        """`language` is for guests whose client names none."""
        self.services, self.clock, self.language = services, services.clock, language
        self.guests: set[Guest] = set()

    async def listen(self, bind: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        vars(asyncssh.connection)["saslprep"] = _any_user_name  # it has no option for this
        return await asyncssh.listen(
            bind,
            port,
            server_factory=lambda: Guest(self),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            agent_forwarding=False,
            line_editor=False,
            errors="replace",
            compression_algs=None,
            login_timeout=limits.SSH_LOGIN_SECONDS,
            max_startups=None,  # or it drops logins at random once ten are waiting
            keepalive_interval=KEEPALIVE,
            # Later than a guest's link gives up, which first puts their terminal's modes back.
            keepalive_count_max=int(KEPT_SECONDS / KEEPALIVE) + 2,
        )


class Guest(asyncssh.SSHServer):
    """One connection. Anybody may come in: a key only serves to know them again."""

    def __init__(self, gateway: SshGateway) -> None:
        self.gateway = gateway
        self.key: bytes | None = None
        self._offered: bytes | None = None
        self.host = ""
        self.visit: _GuestSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.host = conn, conn.get_extra_info("peername")[0]
        guests = self.gateway.guests
        guests.add(self)
        neighbours = sum(guest.host == self.host for guest in guests)
        self._crowding = len(guests) > limits.GUESTS or neighbours > limits.GUESTS_AN_ADDRESS
        if len(guests) > 2 * limits.GUESTS or neighbours > 2 * limits.GUESTS_AN_ADDRESS:
            conn.abort()  # too many even to be told so

    def connection_lost(self, exc: Exception | None) -> None:
        self.gateway.guests.discard(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None  # one may have been named, and never proved
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._offered = None
        return True

    def auth_completed(self) -> None:
        self.key = self._offered

    def session_requested(self) -> Any:
        if self.visit:
            return False
        self.visit = _GuestSession(self, self._crowding)
        return self.visit


class _GuestSession(asyncssh.SSHServerSession[str]):
    def __init__(self, guest: Guest, crowding: bool) -> None:
        self._guest, self._gateway, self._crowding = guest, guest.gateway, crowding
        self._keyboard = Keyboard()
        self._typing = RateLimit(self._gateway.clock, limits.KEYS_BURST, limits.KEYS_A_SECOND)
        self._presenter = Presenter(self._gateway.clock, Texts(), Settings(), TRAITS)
        self._screen: FullScreen | None = None
        self._task: asyncio.Task[None] | None = None
        clock = self._gateway.clock
        self._link = GuestLink(clock, self._probe, self._presenter.quit, TRAITS.count_ahead)
        self._probes: set[asyncio.Task[None]] = set()
        self._reading = Alarm(clock)

    def connection_made(self, chan: "asyncssh.SSHServerChannel[str]") -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.UNREAD_BYTES)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._task = asyncio.create_task(self._run())

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        self._keyboard.feed(data)
        if len(data) > 32:  # held back and never dropped, which could lose the end of a paste
            self._channel.pause_reading()
            self._reading.after(len(data) / limits.SSH_CHARS_A_SECOND, self._channel.resume_reading)

    def terminal_size_changed(self, *size: int) -> None:
        if self._screen:
            self._screen.on_change()

    def pause_writing(self) -> None:
        self._guest.connection.abort()  # it does not read

    def eof_received(self) -> bool:
        self._presenter.quit()
        return True  # there are last words to send

    def connection_lost(self, exc: Exception | None) -> None:
        for task in filter(None, (self._task, *self._probes)):
            task.cancel()
        self._link.close()
        self._reading.clear()
        self._guest.connection.close()

    def _probe(self) -> None:
        async def ask() -> None:
            # Every client answers this, if only with a refusal. asyncssh has no public way to ask.
            await self._guest.connection._make_global_request(b"keepalive@openssh.com")
            self._link.hear_answer()

        self._probes.add(task := asyncio.create_task(ask()))
        task.add_done_callback(self._probes.discard)

    async def _run(self) -> None:
        presenter, channel = self._presenter, self._channel
        presenter.texts.choose(language_of(channel.get_environment(), self._gateway.language))
        try:
            if self._crowding:
                raise Refusal("too_many_guests")
            if channel.get_terminal_type() in (None, "", "dumb"):
                raise Refusal("guest_needs_terminal")
            await self._play()
        except Refusal as why:
            presenter.failure = why
        except Exception as error:
            log.exception("a guest's screen failed")
            presenter.failure = Refusal("crashed", kind=type(error).__name__, path="gateway.log")
        if presenter.failure and not channel.is_closing():
            channel.write_stderr(f"kinapa: {explain(presenter.failure, presenter.texts)}\r\n")
        channel.exit(1 if presenter.failure else 0)

    async def _play(self) -> None:
        presenter, guest, gateway = self._presenter, self._guest, self._gateway
        environment = self._channel.get_environment()

        def least_frame() -> float:
            rows, columns = output.get_size()
            return FRAME_A_GUEST * len(gateway.guests) * (1 + rows * columns / DOUBLE_COST_CELLS)

        depth = colour_depth({**environment, "TERM": self._channel.get_terminal_type() or ""})
        self._screen = FullScreen(presenter, not shows_unicode(environment), depth)
        self._screen.light_terminal = hints_at_light(environment)
        self._screen.delay = lambda: self._link.delay
        name = guest.connection.get_extra_info("username")
        details = JoinDetails("" if name in in_every_language(N_("NAME")) else name)
        code = seat_code(gateway.services.secret, guest.key)
        flow = GuestFlow(presenter, details, code, gateway.services, guest.host)
        flow.on_session = self._link.follow
        flow.begin()
        output = screen_of(self._channel)
        await run_screen(
            self._screen, gateway.clock, self._keyboard, output, least_frame, self._typing.spend
        )
