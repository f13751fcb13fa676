"""What a person may be asked on their way to a table."""

from collections.abc import Callable

from kinapa.client.texts import Texts
from kinapa.client.tui.toolkit.dialogs import TextDialog
from kinapa.client.tui.toolkit.widgets import Field
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.text import clean_name


def name_entry(
    _: Texts, then: Callable[[str], object], usual: str = "", about: str = ""
) -> TextDialog:
    about, field = about or _("What should the others call you?"), Field(limits.NAME_CHARS, usual)
    return TextDialog(_, _("Your name"), about, field, lambda text: then(clean_name(text)))


def join_code_entry(
    _: Texts, cause: Refusal | None, then: Callable[[str], object]
) -> TextDialog | None:
    """None unless a join code is what kept this person out."""
    if not cause or cause.code not in ("code_needed", "code_wrong"):
        return None
    about = _("Ask a player at this table for its join code.")
    if cause.code == "code_wrong":
        about = _("That is not this table's join code.")
    field = Field(limits.NAME_CHARS)
    return TextDialog(_, _("Join code"), about, field, lambda text: then(clean_name(text)))
