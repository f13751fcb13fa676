"""A guest's presenter and session, which outlive any one connection from the guest's device.

    from              when                                to
    NEW               a device attaches                   PRESENT
    PRESENT           the device's connection closes      AWAY
    AWAY              a device attaches                   RETURNING
    RETURNING         the table answers, or is slow to    PRESENT
    RETURNING         the device's connection closes      AWAY
    any               the presenter ends, or `end`        ENDED

A second device takes over by way of AWAY, so that the server measures the new device's link afresh.
"""

from collections.abc import Hashable
from enum import Enum, auto
from typing import Protocol

from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.session import Change, News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Ping, Roster, Welcome

RETURN_WAIT = 1.0  # for the table's answer, after which a guest is shown that its link is down


class GuestState(Enum):
    NEW = auto()
    PRESENT = auto()
    AWAY = auto()  # The session has no link to the server, and the presenter describes nothing.
    RETURNING = auto()  # The session is reconnecting. What it knows is old, so nothing is shown.
    ENDED = auto()


class GuestDevice(Protocol):
    """One connection from a guest's device: a page's socket, or an SSH login."""

    opened_at: float

    def follow(self, session: Session) -> None:
        """Takes note of the guest's session, on attaching and whenever it is replaced."""

    def answers(self) -> bool:
        """Tells whether the device is responding, and so is worth reconnecting for."""

    def pass_ping(self, ping: Ping) -> None:
        """Sends the server's ping on. The device's answer is the session's pong."""

    def hear(self, news: News) -> None:
        """Takes in the session's news."""

    def show(self) -> None:
        """Shows the presenter's description, or says goodbye if the presenter has ended."""

    def dismiss(self, why: Refusal) -> None:
        """Tells the device why it no longer has this guest, and closes its connection."""


class Guest:
    """The base of each gateway's guest. A `GuestList` attaches and detaches its devices."""

    def __init__(self, key: Hashable, services: GuestServices, presenter: Presenter) -> None:
        """`key` finds this guest again, so it must hold something that only they can present."""
        self.key, self.presenter = key, presenter
        self.state = GuestState.NEW
        self.session: Session | None = None
        self.device: GuestDevice | None = None
        self._services = services
        self._next_step = Alarm(services.clock)
        presenter.listeners.append(self._show)

    def begin(self) -> None:
        """Opens the presenter's first flow, which passes each session that it opens to `follow`."""
        raise NotImplementedError

    @property
    def worth_keeping(self) -> bool:
        """Tells whether a device that comes back should get this guest, and not a new one."""
        raise NotImplementedError

    def follow(self, session: Session) -> None:
        self.session = session
        session.relay(self._pass_ping, self._answers)
        session.listeners.append(self._hear)
        if self.device:
            self.device.follow(session)

    def attach(self, device: GuestDevice) -> None:
        self.dismiss_device()
        self.device = device
        if self.session:
            device.follow(self.session)
        match self.state:
            case GuestState.NEW:
                self.state = GuestState.PRESENT
                self.begin()
            case GuestState.AWAY:
                self._begin_return()
            case GuestState.ENDED:
                device.show()

    def detach(self) -> None:
        self.device = None
        if self.state in (GuestState.PRESENT, GuestState.RETURNING):
            self.state = GuestState.AWAY
            self._next_step.clear()
            self.presenter.pause()
            self._close_link()

    def dismiss_device(self) -> None:
        """Tells the attached device, if there is one, that another has taken its place."""
        if device := self.device:
            self.detach()
            device.dismiss(Refusal("replaced"))

    def end(self) -> None:
        """Ends without a word to the table, which sees a dropped link and so keeps the seat."""
        self.state, self.device = GuestState.ENDED, None
        self._next_step.clear()
        self.presenter.pause()
        if self.session:
            self.session.end(None)
        self.presenter.quit()

    def _begin_return(self) -> None:
        self.state = GuestState.RETURNING
        if not self.session or self.session.ended:
            self._finish_return()
            return
        self._next_step.after(RETURN_WAIT, self._finish_return)
        # This describes at once, so a presenter that cannot raises where its gateway can drop it.
        self.presenter.resume()
        self._services.announce_return()

    def _finish_return(self) -> None:
        if self.state is GuestState.RETURNING:
            self.state = GuestState.PRESENT
            self.presenter.resume()

    def _close_link(self) -> None:
        # A session that loses its link before its first welcome ends, so that is waited for.
        if self.session and self.session.welcome:
            self.session.disconnect()

    def _answers(self) -> bool:
        return self.device is not None and self.device.answers()

    def _pass_ping(self, ping: Ping) -> None:
        if self.device:
            self.device.pass_ping(ping)

    def _hear(self, news: News) -> None:
        if self.device:
            self.device.hear(news)
        # Both steps wait until the session's other listeners have heard this news.
        if self.state is GuestState.AWAY and isinstance(news, Welcome):
            self._next_step.after(0, self._close_link)
        table_answered = isinstance(news, Roster) or news is Change.ENDED
        if self.state is GuestState.RETURNING and table_answered:
            self._next_step.after(0, self._finish_return)

    def _show(self) -> None:
        if self.presenter.ended:
            self.state = GuestState.ENDED
        if self.device and self.state is not GuestState.RETURNING:
            self.device.show()
