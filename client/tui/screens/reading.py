"""What a key or a paste means, as a pure function of a description and the cursor."""

from kinapa.client.presenter.core.description import (
    Description,
    GamePage,
    HomePage,
    ListPage,
    LobbyPage,
    WaitingPage,
)
from kinapa.client.tui.board import controls
from kinapa.client.tui.screens import dialog, listing
from kinapa.client.tui.screens.cursor import Cursor
from kinapa.client.tui.toolkit.intents import (
    NOTHING,
    CloseChat,
    Edit,
    Intent,
    OpenChat,
    ScrollChat,
    ScrollLog,
    Submit,
    TakeOffer,
)
from kinapa.client.tui.toolkit.keys import as_command
from kinapa.client.tui.toolkit.menu import offer_at

_LOG_STEPS = {"pageup": -2, "pagedown": 2}
_CHAT_STEPS = {"pageup": -1, "pagedown": 1}  # One long line of chat can fill its place.
# For a key that has no use of its own: the key that it stands for, or the names of commands.
_OTHER_KEYS = {"=": "+", "x": "-", "t": "/", "q": "escape", "tab": "right"}
_OTHER_COMMANDS = {
    "q": ("menu",),
    "s": ("scores",),
    " ": ("go_on", "next"),
    "enter": ("next",),
    "home": ("first",),
    "end": ("last",),
}


def read_key(description: Description, cursor: Cursor, key: str) -> Intent | None:
    say, page = cursor.open_chat(description), description.page
    if not say:
        return read_shortcut(description, cursor, key)
    if key in ("up", "down"):  # letters and Space are text here, even during a count
        if isinstance(page, GamePage) and controls.open_answer(page):
            return controls.read_key(page, key)
        return None
    if key in _CHAT_STEPS:
        return ScrollChat(_CHAT_STEPS[key])
    if key == "enter":
        return Submit(cursor.chat, say.submit.id)
    return CloseChat() if key == "escape" else Edit(cursor.chat)


def read_shortcut(description: Description, cursor: Cursor, key: str) -> Intent | None:
    """As if chat were closed, which is how a click on a key's hint is read."""
    # The key as typed comes first, since AZERTY's "-" is also its 6.
    for spelling in (key.lower(), as_command(key)):
        if description.dialog:
            intent = dialog.read_key(description.dialog, cursor, spelling)
        else:
            intent = _read_page(description, cursor, spelling)
        if intent:
            return intent
    # Somebody who is only waiting may well press a key for what is about to come.
    page = description.page
    waiting = isinstance(page, WaitingPage) or (isinstance(page, GamePage) and not page.turn)
    return None if waiting and not description.dialog else NOTHING


def read_paste(description: Description, cursor: Cursor) -> Intent:
    if field := cursor.open_field(description):
        return Edit(field[0])
    if description.dialog:
        return NOTHING
    if description.say:
        return OpenChat(description.say.submit.id)
    join = description.command("join_pasted")
    return TakeOffer(join.id) if join else NOTHING


def _read_page(description: Description, cursor: Cursor, key: str) -> Intent | None:
    page, intent = description.page, None
    command = offer_at(key, description.commands)
    if key in _LOG_STEPS and isinstance(page, GamePage | LobbyPage):
        return ScrollLog(_LOG_STEPS[key])
    if isinstance(page, GamePage):
        intent = controls.read_key(page, key, cursor.number)
    elif isinstance(page, ListPage):
        intent = listing.read_key(page, cursor.mark(page.id), key)
    elif isinstance(page, HomePage | LobbyPage) and (not command or command.closed):
        intent = cursor.page_menu(page).read(key)
    return intent or _read_command(description, key)


def _read_command(description: Description, key: str) -> Intent | None:
    other = _OTHER_KEYS.get(key, key)
    offers = (
        offer_at(key, description.commands),
        *map(description.command, _OTHER_COMMANDS.get(key, ())),
        offer_at(other, description.commands),
        offer_at(key, description.reactions),
    )
    if offer := next(filter(None, offers), None):
        return TakeOffer(offer.id)
    return OpenChat(description.say.submit.id) if description.say and other == "/" else None
