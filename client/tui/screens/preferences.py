"""The dialog in which a person chooses how the game looks and sounds to them."""

from kinapa.client.texts import LANGUAGES
from kinapa.client.tui.toolkit.dialogs import Choice
from kinapa.client.tui.toolkit.scenes import Scenes
from kinapa.client.tui.toolkit.widgets import Item, switch


def preferences(scenes: Scenes) -> Choice:
    _ = scenes.texts

    def next_language(step: int) -> None:
        codes = list(LANGUAGES)
        _.choose(codes[(codes.index(_.language) + step) % len(codes)])
        scenes.choose(language=_.language)

    def flag(label: str, key: str, name: str, about: str) -> Item:
        on = getattr(scenes.settings.chosen, name)
        return switch(_, label, on, lambda: scenes.choose(**{name: not on}), about, key)

    def items() -> list[Item]:
        return [
            Item(_("Language"), key="l", value=LANGUAGES[_.language], adjust=next_language),
            flag(_("Bell"), "b", "bell", _("Ring when your turn or a count has come.")),
            flag(_("Hide my cards"), "v", "discreet", _("At the table, v shows and hides them.")),
            flag(_("Colour"), "c", "colour", _("Nothing depends on colour alone.")),
            flag(_("Light background"), "w", "light", _("Darker inks, for a pale terminal.")),
            flag(_("ASCII only"), "a", "ascii", _("For a font that lacks lines and blocks.")),
            Item(_("Done"), lambda: None),
        ]

    return Choice(_, _("Preferences"), items)
