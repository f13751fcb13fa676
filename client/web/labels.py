"""The page's own words. All its others come in the presenter's description."""

from kinapa.client.texts import Texts, languages


def first_words() -> dict[str, dict[str, str]]:
    """Gives, for each language, what the page must be able to say before it has a socket."""
    return {language: _before_socket(Texts(language)) for language in languages()}


def _before_socket(_: Texts) -> dict[str, str]:
    return {
        "reconnecting": _("Connecting to the table…"),
        "host_gone": _("The host's laptop is gone or asleep, or your Wi-Fi is down. Still trying…"),
        "no_socket": _(
            "The host answers, but this browser cannot keep a link to it. Turn off iCloud Private "
            "Relay or any VPN, or try another browser."
        ),
        "too_old": _(
            "This browser is too old for Kinapa. It needs iOS 16, or a television from 2023. "
            "A laptop can show this page on an older television."
        ),
    }


def labels(_: Texts) -> dict[str, str]:
    """A label's `{name}` is filled in by the page."""
    return _before_socket(_) | {
        "will_follow": _("If a player takes the table over, this page will find it."),
        "scan_again": _("If the table has another host now, scan their code."),
        "found": _("The table is now at {name}'s.", name="{name}"),
        "follow": _("Join it there"),
        "raising": _("Raising my hand…"),
        "lowering": _("Lowering my hand…"),
        "lowered": _("My hand is down"),
        "stakes": _("Only a raised hand can be crowned."),
        "answer_late": _("Your last answer reached the table too late, and did not count."),
        "answer_lost": _("The link dropped, so your last answer may not have counted."),
        "tap_lost": _("The link dropped, so your last tap may not have counted."),
        "slow": _("Waiting for the table to answer…"),
        "not_sent": _("Your line was not sent. It is back in the chat's field."),
        "for_sound": _("Click or press OK for sound"),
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


def window_labels(_: Texts) -> dict[str, str]:
    """The installed client's page is served by this machine, so no host or Wi-Fi is to blame."""
    return labels(_) | {
        "reconnecting": _("Connecting to Kinapa…"),
        "host_gone": _("Kinapa has ended. You can close this page."),
        "scan_again": "",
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
