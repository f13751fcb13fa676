"""The page's own words. All its others come in the presenter's description."""

from kinapa.client.texts import Texts


def labels(_: Texts) -> dict[str, str]:
    return {
        "reconnecting": _("Connecting to the table…"),
        "reconnect": _("Play here"),
        "send": _("Send"),
        "close": _("Close"),
        "chat": _("Chat and reactions"),
        "log": _("What has happened"),
        "seats": _("Seats"),
        "objects": _("Objects"),
        "hand": _("Your cards"),
        "face_down": _("a face-down card"),
        "raise": _("Raise my hand"),
        "raised": _("My hand is up"),
        "lower": _("Tap again to lower it"),
        "previous": _("Previous value"),
        "next": _("Next value"),
        "qr": _("QR code for joining this table"),
        "wins": _("Games won"),
    }


def keys_help(_: Texts) -> list[str]:
    """Gives the help on using the page: a heading, and then its paragraphs."""
    return [
        _("Using this page"),
        _("On your turn, tap the card, the seat or the object that you choose."),
        _("In a count, tap the large button to raise your hand, and again to lower it."),
        _(
            "With a keyboard, the arrows and Enter choose, or a letter does at once. "
            "In a count, Space turns your hand, ↑ raises it and ↓ lowers it. "
            "/ opens the chat, and Esc the menu."
        ),
    ]
