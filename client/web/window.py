"""The installed client's presenter, shown in its owner's browser. It does no I/O.

The session keeps its own link to the table, as in a terminal. So the page is given this process's
clock, and a shift from that to the description's times.
"""

import hmac
import math
from collections.abc import Callable

from kinapa.client.presenter.core.presenter import FrontTraits, Presenter
from kinapa.client.texts.refusals import explain
from kinapa.client.web import messages
from kinapa.client.web.labels import keys_help, window_labels
from kinapa.client.web.page_link import PageSocket
from kinapa.client.web.updates import PageUpdates, hand_answer_in, preferences_in
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import HEARTBEAT, Alarm

TRAITS = FrontTraits(("sound", "theme", "mute", "discreet"), keys_help, count_ahead=math.inf)
SECONDS_WITHOUT_A_PAGE = 10  # A reload takes less, and so ends nothing.
SECONDS_FOR_A_FIRST_PAGE = 120


class BrowserWindow:
    def __init__(
        self, presenter: Presenter, secret: str, still_hosting: Callable[[], bool]
    ) -> None:
        """The first browser to present `secret` becomes the owner's."""
        self._presenter, self._secret, self._still_hosting = presenter, secret, still_hosting
        self._owner_key = ""
        self._page: tuple[PageSocket, PageUpdates] | None = None
        self._heard: messages.Heard | None = None
        self._answered: messages.HandAnswer | None = None
        self._next_ping, self._ending = Alarm(presenter.clock), Alarm(presenter.clock)
        presenter.listeners.append(self._show)

    def end_unless_opened(self) -> None:
        """With no terminal and no page, nobody could see that Kinapa runs, or stop it."""
        self._ending.after(SECONDS_FOR_A_FIRST_PAGE, self._presenter.quit)

    def attach(self, hello: messages.PageHello, socket: PageSocket) -> None:
        """Shows the presenter on this page, in place of any other."""
        self._admit(hello)
        self._say_goodbye(Refusal("other_tab"), may_return=True)
        self._page = socket, PageUpdates(socket.send, window_labels)
        self._ending.clear()
        self._ping()
        self._show()

    def receive(self, socket: PageSocket, message: messages.PageMessage) -> None:
        if self._page and self._page[0] is socket and isinstance(message, messages.Act):
            updates = self._page[1]
            self._heard = messages.Heard(message.id) if message.id else self._heard
            self._presenter.act(message.offer, message.text)
            updates.send_if_changed(self._heard)

    def detach(self, socket: PageSocket) -> None:
        if self._page and self._page[0] is socket:
            self._page = None
            self._ending.after(SECONDS_WITHOUT_A_PAGE, self._presenter.quit)

    def _admit(self, hello: messages.PageHello) -> None:
        """The link works once, since it stays in the browser's history and on its command line."""
        if not self._owner_key and hmac.compare_digest(hello.code.encode(), self._secret.encode()):
            self._owner_key = hello.key
        if not hmac.compare_digest(hello.key, self._owner_key):
            raise Refusal("not_your_window")

    def _ping(self) -> None:
        if self._page:
            self._page[0].send(messages.PagePing(self._presenter.clock.now(), ()))
            self._next_ping.after(HEARTBEAT, self._ping)

    def _show(self) -> None:
        presenter = self._presenter
        if presenter.ended:
            reminder = Refusal("still_hosting") if self._still_hosting() else None
            self._say_goodbye(presenter.failure or reminder, may_return=False)
        self._answered = hand_answer_in(presenter.description) or self._answered
        if not self._page:
            return
        updates = self._page[1]
        updates.send_labels(presenter.texts)
        updates.send_if_changed(messages.Keep("", "", preferences_in(presenter.settings)))
        updates.send_if_changed(self._answered)
        updates.send_if_changed(self._heard)
        updates.send_description(presenter.description, presenter.now() - presenter.clock.now())

    def _say_goodbye(self, why: Refusal | None, may_return: bool) -> None:
        if not self._page:
            return
        (socket, _updates), self._page = self._page, None
        _ = self._presenter.texts
        text = explain(why, _) if why else _("Kinapa has ended. You can close this page.")
        socket.send(messages.Bye(text, again=False, final=not may_return))
        socket.close()
