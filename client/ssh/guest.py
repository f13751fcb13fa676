"""A guest at an SSH terminal, who is found again by their SSH key and user name."""

from collections.abc import Callable, Hashable, Mapping

from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.guest import GuestFlow, GuestServices, seat_code
from kinapa.client.presenter.entry.guest_life import Guest, GuestState
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import N_, Texts, in_every_language, shows_unicode
from kinapa.client.tui.screens.full_screen import TRAITS, FullScreen
from kinapa.client.tui.toolkit.abilities import colour_depth, hints_at_light


def key_of(public_key: bytes | None, user: str) -> Hashable:
    """Gives what a guest is found by. A login without an SSH key is unlike any other."""
    return (public_key, user) if public_key else object()


class SshGuest(Guest):
    def __init__(
        self, services: GuestServices, public_key: bytes | None, user: str, host: str
    ) -> None:
        # Messages that arrive together are described once, since one process serves every guest.
        presenter = Presenter(services.clock, Texts(), Settings(), TRAITS, lambda: 0)
        super().__init__(key_of(public_key, user), services, presenter)
        self._has_key = public_key is not None
        # A guest who left the lobby's placeholder in the command is asked for a name.
        details = JoinDetails("" if user in in_every_language(N_("NAME")) else user)
        code = seat_code(services.secret, public_key)
        self._flow = GuestFlow(presenter, details, code, services, host, on_session=self.follow)

    def begin(self) -> None:
        self._flow.begin()

    @property
    def worth_keeping(self) -> bool:
        return self._has_key and self.state is not GuestState.ENDED

    def take_language(self, language: str) -> None:
        """Applies a login's language, unless the guest has chosen one in the preferences."""
        self.presenter.texts.choose(self.presenter.settings.chosen.language or language)


class GuestScreen(FullScreen):
    """One login's screen. Quitting it leaves the presenter running, for the guest's next login."""

    def __init__(
        self, presenter: Presenter, environment: Mapping[str, str], delay: Callable[[], float]
    ) -> None:
        super().__init__(presenter, not shows_unicode(environment), colour_depth(environment))
        self.light_terminal, self.delay = hints_at_light(environment), delay
        self._closed = False

    @property
    def ended(self) -> bool:
        return self._closed or self._presenter.ended

    def quit(self) -> None:
        if not self._closed:
            self._closed = True
            self._presenter.listeners.remove(self._described)
            self._presenter.clipboards.remove(self._copy)
            self.on_change()
