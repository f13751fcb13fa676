"""A guest in a browser, who is found again by the key that the browser keeps. It does no I/O."""

import hmac
import math

from msgspec.structs import asdict, replace

from kinapa.client.presenter.core.presenter import FrontTraits, Presenter
from kinapa.client.presenter.entry.guest import GuestServices, seat_code
from kinapa.client.presenter.entry.guest_life import Guest, GuestState
from kinapa.client.presenter.entry.page_guest import PageGuestFlow
from kinapa.client.presenter.entry.television import TelevisionFlow
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.web import messages
from kinapa.client.web.labels import keys_help
from kinapa.client.web.updates import hand_answer_in, preferences_in
from kinapa.engine.setup import MAX_PLAYERS

LOBBY_SECONDS_A_PERSON = 0.012  # by which a crowded lobby's updates are spaced
TRAITS = FrontTraits(
    ("sound", "vibration", "theme", "awake", "mute", "discreet"), keys_help, count_ahead=math.inf
)


def key_of(hello: messages.PageHello) -> tuple[str, bool]:
    """Gives what a guest is found by. A television and a player in one browser are two guests."""
    return hello.key, hello.watch


class BrowserGuest(Guest):
    def __init__(
        self,
        services: GuestServices,
        hello: messages.PageHello,
        host: str,
        locked: bool,
        league: str = "",
    ) -> None:
        """`host` is the browser's address, and `locked` and `league` describe the table."""
        presenter = Presenter(services.clock, Texts(), Settings(), TRAITS, self._gathering_time)
        super().__init__(key_of(hello), services, presenter)
        self._browser_key = hello.key
        self.answered: messages.HandAnswer | None = None  # This is for the latest count.
        self.heard: messages.Heard | None = None
        self._lost_tutorial = hello.resumes and hello.learning
        self._flow = (TelevisionFlow if hello.watch else PageGuestFlow)(
            presenter,
            JoinDetails(hello.name, code=hello.code, watch=hello.watch),
            seat_code(services.secret, hello.key.encode()),
            services,
            host,
            locked,
            on_session=self.follow,
            claimed_code=self._verified(hello.settings.seat),
            league="" if hello.watch else league,
        )

    def begin(self) -> None:
        self._flow.begin()
        if self._lost_tutorial:
            _ = self.presenter.texts
            lost = _("The tutorial was lost in that break. You can take it again.")
            self.presenter.notify(lost, "warning")

    @property
    def worth_keeping(self) -> bool:
        if self.state is GuestState.ENDED:
            # The goodbye may have gone to a dead socket, so its reason is kept to be told again.
            return self.presenter.failure is not None
        # The bare form has nothing to lose. Anybody can reach it, and could crowd out real guests.
        return not self._flow.shows_bare_form

    def take_choices(self, hello: messages.PageHello) -> None:
        """Applies the language, the preferences and the join code that a page has brought."""
        preferences = asdict(hello.settings)
        del preferences["seat"]
        self.presenter.settings.choose(**preferences)
        self.presenter.texts.choose(hello.chosen_language)
        self._flow.use_join_code(hello.code)

    def act(self, act: messages.Act) -> None:
        if self.state is GuestState.PRESENT:
            self.heard = messages.Heard(act.id) if act.id else self.heard
            self._flow.use_join_code(act.code)
            self.presenter.act(act.offer, act.text)

    def note_answer(self) -> None:
        """Keeps the hand's answer for after its count, when a page that was cut off may ask."""
        if self.session and self.session.lost_at is None:
            self.answered = hand_answer_in(self.presenter.description) or self.answered

    def to_keep(self) -> messages.Keep:
        """Gives what the browser must store, to get the seat back even from a new gateway."""
        flow = self._flow
        chosen = preferences_in(self.presenter.settings)
        settings = replace(chosen, seat=self._signed(flow.seat_code))
        return messages.Keep(flow.details.name, flow.details.code, settings)

    def _gathering_time(self) -> float:
        """Spaces out a crowded lobby's updates, since each arrival changes it for everybody."""
        roster = self.session.roster if self.session else None
        if not roster or roster.playing or len(roster.people) <= MAX_PLAYERS:
            return 0
        return LOBBY_SECONDS_A_PERSON * len(roster.people)

    def _signed(self, code: str) -> str:
        """Signs a seat code for this browser.

        Otherwise a page could try seat codes in its hello, where guesses are not counted.
        """
        message = f"page/{self._browser_key}/{code}".encode()
        signature = hmac.digest(self._services.secret, message, "sha256")
        return f"{code}.{signature[:16].hex()}"

    def _verified(self, signed: str) -> str:
        """Gives the seat code if this gateway signed it for this browser, and nothing otherwise."""
        code = signed.partition(".")[0]
        return code if hmac.compare_digest(signed.encode(), self._signed(code).encode()) else ""
