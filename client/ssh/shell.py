"""The shell that a guest gets by SSH: the game's full screen, and nothing else."""

import asyncio
import logging
from collections.abc import Sized
from dataclasses import dataclass

import asyncssh

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.presenter.entry.guest_list import GuestList
from kinapa.client.session import News, Session
from kinapa.client.ssh.frame_queue import FrameQueue
from kinapa.client.ssh.guest import GuestScreen, SshGuest, key_of
from kinapa.client.ssh.guest_link import GuestLink
from kinapa.client.ssh.terminal_io import Keyboard, screen_of
from kinapa.client.texts import Texts, language_of
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.screens.full_screen import TRAITS
from kinapa.client.tui.toolkit.terminal import run_screen
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Ping
from kinapa.protocol.rate_limit import RateLimit

# All screens are drawn by one process, so frames are spaced out as guests grow in number.
FRAME_SECONDS_A_GUEST = 0.006
DOUBLE_COST_CELLS = 6000  # A frame of this many cells takes twice as long to draw as a tiny one.
TYPED_CHARS = 32  # More than this at once is a paste, and is read at a limited rate.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ShellServices:
    """What the shells of one gateway share."""

    services: GuestServices
    guests: GuestList[SshGuest]
    connections: Sized
    frames: FrameQueue
    language: str  # for guests whose SSH client names none


class GuestShell(asyncssh.SSHServerSession[str]):
    """One login's terminal, which is its guest's `GuestDevice` for as long as it is open."""

    def __init__(
        self,
        shared: ShellServices,
        connection: asyncssh.SSHServerConnection,
        public_key: bytes | None,
        over_limit: bool,
    ) -> None:
        """`public_key` is the one that the login proved. With `over_limit` it is turned away."""
        self._shared, self._connection = shared, connection
        self._public_key, self._over_limit = public_key, over_limit
        self._clock = clock = shared.services.clock
        self.opened_at = clock.now()
        self._keyboard = Keyboard()
        self._typing = RateLimit(clock, limits.KEYS_BURST, limits.KEYS_A_SECOND)
        self._resume_reading = Alarm(clock)
        self._link = GuestLink(
            clock, self._probe, self._stop, shared.services.announce_return, TRAITS.count_ahead
        )
        self._guest: SshGuest | None = None
        self._screen: GuestScreen | None = None
        self._may_draw = asyncio.Event()
        self._dismissed_for: Refusal | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    # For asyncssh

    def connection_made(self, chan: "asyncssh.SSHServerChannel[str]") -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.UNREAD_BYTES)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._keep(asyncio.create_task(self._run()))

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        self._keyboard.feed(data)
        if len(data) > TYPED_CHARS:
            # Input is slowed and never dropped, since dropping could lose the end of a paste.
            self._channel.pause_reading()
            wait = len(data) / limits.SSH_CHARS_A_SECOND
            self._resume_reading.after(wait, self._channel.resume_reading)

    def terminal_size_changed(self, *size: int) -> None:
        if self._screen:
            self._screen.on_change()

    def pause_writing(self) -> None:
        self._connection.abort()  # The client has left too much output unread.

    def eof_received(self) -> bool:
        self._stop()
        return True  # This keeps the channel open, so that the terminal's modes can be put back.

    def connection_lost(self, exc: Exception | None) -> None:
        for task in self._tasks:
            task.cancel()
        self._resume_reading.clear()
        self._connection.close()

    # For the guest

    def follow(self, session: Session) -> None:
        self._link.follow(session)

    def answers(self) -> bool:
        return self._link.answers()

    def pass_ping(self, ping: Ping) -> None:
        self._link.pass_ping(ping)

    def hear(self, news: News) -> None:
        self._link.hear(news)

    def show(self) -> None:
        """Lets the first frame be drawn. After that, the screen follows the presenter itself."""
        self._may_draw.set()

    def dismiss(self, why: Refusal) -> None:
        self._dismissed_for = why
        self._stop()

    def _stop(self) -> None:
        """Ends this login, but not its guest."""
        self._link.close()
        self._may_draw.set()
        if self._screen:
            self._screen.quit()

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _probe(self) -> None:
        async def ask() -> None:
            # Every client answers this, if only with a refusal. asyncssh has no public way to ask.
            await self._connection._make_global_request(b"keepalive@openssh.com")
            self._link.hear_answer()

        self._keep(asyncio.create_task(ask()))

    async def _run(self) -> None:
        channel, guests = self._channel, self._shared.guests
        language = language_of(channel.get_environment(), self._shared.language)
        try:
            if self._over_limit:
                raise Refusal("too_many_guests")
            if channel.get_terminal_type() in (None, "", "dumb"):
                raise Refusal("guest_needs_terminal")
            self._guest = guest = self._find_guest()
            guest.take_language(language)
            await self._play(guest)
            failure = self._dismissed_for or guest.presenter.failure
        except Refusal as why:
            failure = why
        except Exception as error:
            log.exception("a guest's screen failed")
            failure = Refusal("crashed", kind=type(error).__name__, path="gateway.log")
            if self._guest:  # A presenter that has failed would fail the next login too.
                guests.drop(self._guest)
        finally:
            self._stop()
            if self._guest:
                guests.detach(self._guest, self)
        if failure and not channel.is_closing():
            texts = self._guest.presenter.texts if self._guest else Texts(language)
            channel.write_stderr(f"kinapa: {explain(failure, texts)}\r\n")
        channel.exit(1 if failure else 0)

    def _find_guest(self) -> SshGuest:
        user = self._connection.get_extra_info("username")
        host = self._connection.get_extra_info("peername")[0]
        kept = self._shared.guests.find(key_of(self._public_key, user), self)
        return kept or SshGuest(self._shared.services, self._public_key, user, host)

    async def _play(self, guest: SshGuest) -> None:
        channel, output = self._channel, screen_of(self._channel)

        def least_frame() -> float:
            rows, columns = output.get_size()
            cost = 1 + rows * columns / DOUBLE_COST_CELLS
            return FRAME_SECONDS_A_GUEST * len(self._shared.connections) * cost

        environment = {**channel.get_environment(), "TERM": channel.get_terminal_type() or ""}
        self._screen = GuestScreen(guest.presenter, environment, lambda: self._link.delay)
        self._shared.guests.attach(guest, self)
        await self._may_draw.wait()
        await run_screen(
            self._screen,
            self._clock,
            self._keyboard,
            output,
            least_frame,
            self._typing.spend,
            self._shared.frames,
        )
