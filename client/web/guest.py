"""One page's stay, with no I/O: a presenter and its session, which end with the page's socket.

The server's pings go through to the page, so the link that it measures is the phone's own.
"""

import hmac
import math
from collections import deque
from collections.abc import Callable

import msgspec
from msgspec.structs import asdict, replace

from kinapa.client.presenter.core.description import Description, GamePage
from kinapa.client.presenter.core.presenter import FrontTraits, Presenter
from kinapa.client.presenter.entry.guest import GuestServices, seat_code
from kinapa.client.presenter.entry.page_guest import PageGuestFlow
from kinapa.client.session import Change, JoinDetails, News, Session
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.client.texts.shell import way_to_moved_table
from kinapa.client.web import messages
from kinapa.client.web.labels import keys_help, labels
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MAX_PLAYERS
from kinapa.protocol.clock import HEARTBEAT, Alarm
from kinapa.protocol.messages import Ping

LINES = 30  # of the log and of the chat
LOBBY_WAIT_A_PERSON = 0.012
TRAITS = FrontTraits(
    ("sound", "vibration", "theme", "awake", "mute", "discreet"), keys_help, count_ahead=math.inf
)


class BrowserGuest:
    def __init__(
        self,
        services: GuestServices,
        host: str,
        texts: Texts,
        send: Callable[[messages.GatewayMessage], None],
        hang_up: Callable[[], None],
    ) -> None:
        self._services, self._host, self._send, self._hang_up = services, host, send, hang_up
        self._presenter = Presenter(services.clock, texts, Settings(), TRAITS)
        self._session: Session | None = None
        self._pings: deque[float] = deque(maxlen=64)  # that the page has yet to answer
        self._heard_at = services.clock.now()
        self._language, self._shown = "", dict[str, object]()
        self._kept: messages.Keep | None = None
        self._alive = Alarm(services.clock)

    def begin(self, hello: messages.PageHello, locked: bool) -> None:
        chosen = asdict(hello.settings)
        code = chosen.pop("seat").partition(".")[0]
        self._key = hello.key
        self._presenter.settings.choose(**chosen)
        self._presenter.listeners.append(self._show)
        self._presenter.patience = self._patience
        details = JoinDetails(hello.name, code=hello.code, watch=hello.watch)
        own_code = seat_code(self._services.secret, hello.key.encode())
        self._flow = PageGuestFlow(
            self._presenter, details, own_code, self._services, self._host, locked
        )
        if hmac.compare_digest(hello.settings.seat.encode(), self._signed(code).encode()):
            self._flow.seat_code = code
        self._flow.on_session = self._follow
        self._flow.begin()

    def awaits(self, message: messages.PageMessage) -> bool:
        return isinstance(message, messages.PagePong) and message.at in self._pings

    def hear(self, message: messages.PageMessage) -> None:
        self._heard_at, page = self._services.clock.now(), self._presenter.description.page
        match message:
            case messages.Act(offer, text, code):
                if code:
                    self._flow.details.code = code
                self._presenter.act(offer, text)
            case messages.PagePong(at) if self._session and at in self._pings:
                self._pings.remove(at)
                self._session.pong(at)
            case messages.Final(count) if self._session and isinstance(page, GamePage):
                if page.count and page.count.id == count:
                    self._session.close_count()
            case messages.PageHello():
                raise Refusal("unexpected_message")

    def close(self) -> None:
        """The table sees a link that has dropped, and so keeps the seat."""
        self._presenter.listeners.clear()
        if self._session:
            self._session.end(None)
        self._presenter.quit()
        self._alive.clear()

    def _patience(self) -> float:
        """Each arrival changes everybody's lobby, so a crowd's is sent less often."""
        roster = self._session.roster if self._session else None
        crowd = len(roster.people) if roster and not roster.playing else 0
        return LOBBY_WAIT_A_PERSON * crowd if crowd > MAX_PLAYERS else 0

    def _follow(self, session: Session) -> None:
        self._session, session.pass_ping = session, self._pass_ping
        session.listeners.append(self._hear_news)
        self._keep_alive()

    def _pass_ping(self, ping: Ping) -> None:
        self._pings.append(ping.at)
        self._send(messages.PagePing(ping.at, ping.heard))
        self._alive.after(1.5 * HEARTBEAT, self._keep_alive)

    def _keep_alive(self) -> None:
        self._send(messages.Alive())
        self._alive.after(HEARTBEAT, self._keep_alive)

    def _hear_news(self, news: News) -> None:
        if news is not Change.LINK_LOST:
            return
        if self._pings and self._services.clock.now() - self._heard_at > 2 * HEARTBEAT:
            self._hang_up()  # it is the page that fell silent, so nobody is here to reconnect for
        self._pings.clear()
        self._send(messages.ClockReset())

    def _show(self) -> None:
        presenter, _ = self._presenter, self._presenter.texts
        if _.language != self._language:
            self._language = _.language
            self._send(messages.Labels(_.language, labels(_)))
        if (keep := self._keep()) != self._kept:
            self._kept = keep
            self._send(keep)
        if presenter.ended:
            text = explain(presenter.failure, _) if presenter.failure else _("See you soon.")
            self._send(messages.Bye(text, again=False, link=_new_page(presenter.failure)))
            self._hang_up()
            return
        before, self._shown = self._shown, asdict(_trimmed(presenter.description))
        changed = {name: now for name, now in self._shown.items() if before.get(name, ...) != now}
        shift = presenter.now() - self._session.server_now() if self._session else 0
        self._send(messages.Show(changed, round(shift, 3)))

    def _keep(self) -> messages.Keep:
        flow = self._flow
        chosen = msgspec.convert(asdict(self._presenter.settings.chosen), messages.Preferences)
        settings = replace(chosen, seat=self._signed(flow.seat_code))
        return messages.Keep(flow.details.name, flow.details.code, settings)

    def _signed(self, code: str) -> str:
        """Or a hello would be a way to try seat codes without limit."""
        signature = hmac.digest(
            self._services.secret, f"page/{self._key}/{code}".encode(), "sha256"
        )
        return f"{code}.{signature[:16].hex()}"


def _new_page(cause: Refusal | None) -> str:
    """Gives the address of a moved table's page, rebuilt from its checked host and port."""
    if not cause or cause.facts.get("exactly") != "table_moved":
        return ""
    way = way_to_moved_table(str(cause.facts.get("way", "")))
    return way if way.startswith("http://") else ""


def _trimmed(description: Description) -> Description:
    return replace(description, log=description.log[-LINES:], chat=description.chat[-LINES:])
