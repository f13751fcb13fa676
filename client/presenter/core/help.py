"""Any page can open these dialogs: the help, the rules and the preferences."""

from collections.abc import Iterable, Iterator, Sequence

from kinapa.client.presenter.core.description import Offer, Text
from kinapa.client.presenter.core.dialogs import Menu, Reading
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.offer_names import OfferName, Preference
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts import N_, Texts, guide, languages
from kinapa.engine.view import View
from kinapa.protocol.text import printable

# Each setting has a label, a key, and a sentence that says what it is for.
_SWITCHES = {
    "bell": (N_("Bell"), "b", N_("Ring when your turn or a count has come.")),
    "discreet": (N_("Hide my cards"), "v", N_("For when somebody can see your screen.")),
    "colour": (N_("Colour"), "c", N_("Nothing depends on colour alone.")),
    "painted": (N_("Painted table"), "p", N_("For a terminal with 256 colours or more.")),
    "mute": (N_("Mute the others"), "m", N_("Hide their reactions and their chat.")),
    "light": (N_("Light background"), "w", N_("For a pale terminal that does not say so itself.")),
    "ascii": (N_("ASCII only"), "a", N_("For a font that lacks lines and blocks.")),
    "brief": (N_("Brief turns"), "t", N_("Few words, for playing by ear.")),
    "sound": (N_("Sound"), "s", N_("For the count, your turn and what happens.")),
    "vibration": (N_("Vibration"), "b", N_("On the phones that allow it.")),
    "awake": (N_("Keep the screen on"), "k", N_("This may stop your music.")),
}


def rules_page(_: Texts, view: View | None, teams: bool = False) -> Reading:
    return Reading(_("Rules"), _paragraphs(guide.rules(_, view, teams)))


def help_page(presenter: Presenter, view: View | None, teams: bool = False) -> Reading:
    _ = presenter.texts
    return Reading(_("Help"), _paragraphs([presenter.traits.keys(_), *guide.rules(_, view, teams)]))


def preferences(presenter: Presenter) -> Menu:
    _ = presenter.texts

    def step_language(by: int) -> None:
        codes = languages()
        _.choose(codes[(codes.index(_.language) + by) % len(codes)])
        menu.reword(_("Preferences"), where_kept())
        presenter.remember(language=_.language)

    def items(draft: Draft) -> list[Offer]:
        return [
            draft.setting("language", _("Language"), _.language_name, step_language, "l"),
            *(preference(draft, presenter, name) for name in presenter.traits.preferences),
            draft.offer("done", _("Done"), lambda: None),
        ]

    def where_kept() -> str:
        folder = presenter.settings.folder  # A guest has none.
        where = _("Your games and settings are in {folder}", folder=printable(str(folder)))
        return where if folder else ""

    menu = Menu(_("Preferences"), items, where_kept())
    return menu


def preference(draft: Draft, presenter: Presenter, name: Preference) -> Offer:
    _, on = presenter.texts, getattr(presenter.settings.chosen, name)
    if name == "theme":
        themes = {"": _("as the device"), "light": _("light"), "dark": _("dark")}

        def step(by: int) -> None:
            presenter.remember(theme=[*themes][([*themes].index(on) + by) % len(themes)])

        return draft.setting(name, _("Theme"), themes[on], step, "t")
    label, key, about = _SWITCHES[name]
    return switch(
        draft, _, name, _(label), on, lambda: presenter.remember(**{name: not on}), key, _(about)
    )


def switch(
    draft: Draft,
    _: Texts,
    name: OfferName,
    label: str,
    on: bool,
    flip: Act,
    key: str,
    about: str,
    closed: str = "",
) -> Offer:
    """This makes the offer for a setting that is either on or off."""
    value = _("yes") if on else _("no")
    return draft.setting(name, label, value, lambda by: flip(), key, about, closed)


def _paragraphs(sections: Iterable[Sequence[str]]) -> Iterator[Text]:
    """The first line of each section becomes a heading, and the others its paragraphs."""
    for heading, *paragraphs in filter(None, sections):
        yield Text(heading, "heading")
        yield from map(Text, paragraphs)
