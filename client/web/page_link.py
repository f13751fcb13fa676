"""What the gateway says and hears on one page's socket. It does no I/O.

The server's pings are passed on to the page, so the link that the server measures is the phone's.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from kinapa.client.presenter.core.description import GamePage
from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.presenter.entry.guest_life import GuestState
from kinapa.client.presenter.entry.guest_list import GuestList
from kinapa.client.session import Change, News, Session
from kinapa.client.texts.refusals import explain
from kinapa.client.texts.shell import way_to_moved_table
from kinapa.client.web import messages
from kinapa.client.web.guest import BrowserGuest, key_of
from kinapa.client.web.heirs import heirs_message
from kinapa.client.web.labels import labels
from kinapa.client.web.updates import PageUpdates
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import HEARTBEAT, Alarm
from kinapa.protocol.messages import Ping


@dataclass(frozen=True)
class PageSocket:
    host: str  # the browser's address
    opened_at: float
    send: Callable[[messages.GatewayMessage], None]
    close: Callable[[], None]


class PageLink:
    """A `GuestDevice`. Call `begin` once it is made, and `close` when its socket closes."""

    def __init__(
        self,
        services: GuestServices,
        guests: GuestList[BrowserGuest],
        hello: messages.PageHello,
        socket: PageSocket,
        locked: bool,
        league: str = "",
    ) -> None:
        """Finds the guest who has this page's key, or makes a new one.

        `locked` tells a new guest's form to ask for the join code, and `league` whom to list.
        """
        self._services, self._guests = services, guests
        self._send, self._close_socket = socket.send, socket.close
        self.opened_at, self._heard_at = socket.opened_at, services.clock.now()
        self._open = True  # until either end hangs up
        self._unanswered_pings: deque[float] = deque(maxlen=64)
        self._next_alive = Alarm(services.clock)
        self._updates = PageUpdates(socket.send, labels)
        guest = guests.find(key_of(hello), self)
        if not guest or (guest.state is GuestState.ENDED and not hello.resumes):
            guest = BrowserGuest(services, hello, socket.host, locked, league)
        self._guest, self._hello = guest, hello

    # For the gateway

    def begin(self) -> None:
        self._guest.take_choices(self._hello)
        self._next_alive.after(HEARTBEAT, self._send_alive)
        self._guests.attach(self._guest, self)

    def awaits(self, message: messages.PageMessage) -> bool:
        """Tells whether the gateway asked for this message, which is then not rate-limited."""
        return isinstance(message, messages.PagePong) and message.at in self._unanswered_pings

    def receive(self, message: messages.PageMessage) -> None:
        if not self._open:
            return
        self._heard_at = self._services.clock.now()
        session, page = self._guest.session, self._guest.presenter.description.page
        match message:
            case messages.Act():
                self._guest.act(message)
                self._updates.send_if_changed(self._guest.heard)
            case messages.PagePong(at) if session and at in self._unanswered_pings:
                self._unanswered_pings.remove(at)
                session.pong(at)
            case messages.Final(count) if session and isinstance(page, GamePage):
                if page.count and page.count.id == count:
                    session.local_count.close()
            case messages.PageHello():
                raise Refusal("unexpected_message")

    def close(self) -> None:
        """Leaves the guest away. Their presenter is kept for when the page comes back."""
        self._open = False
        self._next_alive.clear()
        self._guests.detach(self._guest, self)

    def drop_guest(self) -> None:
        """Forgets a guest whose presenter has failed, so that a reload gets a new one."""
        self._guests.drop(self._guest)

    # For the guest

    def follow(self, session: Session) -> None:
        self._send_alive()

    def answers(self) -> bool:
        return self._open

    def pass_ping(self, ping: Ping) -> None:
        self._unanswered_pings.append(ping.at)
        self._send(messages.PagePing(ping.at, ping.heard))
        self._next_alive.after(1.5 * HEARTBEAT, self._send_alive)

    def hear(self, news: News) -> None:
        if news is not Change.LINK_LOST:
            return
        silence = self._services.clock.now() - self._heard_at
        if self._unanswered_pings and silence > 2 * HEARTBEAT:
            self._hang_up()  # The server dropped the link because the page had stopped answering.
        self._unanswered_pings.clear()
        self._send(messages.ClockReset())

    def show(self) -> None:
        presenter, session = self._guest.presenter, self._guest.session
        self._updates.send_labels(presenter.texts)
        self._updates.send_if_changed(self._guest.to_keep())
        if presenter.ended:
            self.dismiss(presenter.failure)
            return
        self._guest.note_answer()
        self._updates.send_if_changed(self._guest.answered)
        self._updates.send_if_changed(self._guest.heard)
        if session and session.roster:
            self._updates.send_if_changed(heirs_message(session.roster))
        shift = presenter.now() - session.server_now() if session else 0
        self._updates.send_description(presenter.description, shift)

    def dismiss(self, why: Refusal | None) -> None:
        _ = self._guest.presenter.texts
        text = explain(why, _) if why else _("See you soon.")
        self._updates.send_labels(_)
        self._send(messages.Bye(text, again=False, link=_new_page(why)))
        self._hang_up()

    def _send_alive(self) -> None:
        """Stands in for pings that do not come, so that the page does not give the socket up."""
        self._send(messages.Alive())
        self._next_alive.after(HEARTBEAT, self._send_alive)

    def _hang_up(self) -> None:
        self._open = False
        self._next_alive.clear()
        self._close_socket()


def _new_page(cause: Refusal | None) -> str:
    """Gives the address of a moved table's page, rebuilt from its checked host and port."""
    if not cause or cause.facts.get("exactly") != "table_moved":
        return ""
    way = way_to_moved_table(str(cause.facts.get("way", "")))
    return way if way.startswith("http://") else ""
