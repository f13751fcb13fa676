"""The dialogs of a table."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from kinapa.client.session import Session
from kinapa.client.texts import Texts, guide
from kinapa.client.tui.screens.lobby import Lobby
from kinapa.client.tui.screens.preferences import preferences
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.dialogs import Choice, Dialog, Page, TextDialog
from kinapa.client.tui.toolkit.scenes import Scenes
from kinapa.client.tui.toolkit.widgets import Field, Item
from kinapa.engine.view import View
from kinapa.protocol import limits, messages
from kinapa.protocol.text import clean_name


class MenuOwner(Protocol):
    scenes: Scenes
    session: Session
    texts: Texts
    lobby: Lobby
    open_tutorial: Callable[[Callable[[], None]], None]

    @property
    def private(self) -> bool: ...
    def ask(self, dialog: Dialog) -> None: ...
    def send(self, request: messages.Request) -> None: ...
    def quit(self) -> None: ...


def help_page(table: MenuOwner) -> Page:
    _, position = table.texts, table.session.position
    paragraphs = []
    for heading, *texts in [guide.keys(_), *guide.rules(_, position.view if position else None)]:
        paragraphs += [(heading, palette.TITLE), *((text, "") for text in texts), ("", "")]
    return Page(_, _("Help"), paragraphs[:-1])


def introductions(table: MenuOwner, view: View) -> list[Dialog]:
    """Reserves and the dummy are explained once, as a player first meets them."""
    _, chosen = table.texts, table.scenes.settings.chosen
    if not chosen.knows_reserves and any(seat.reserve for seat in view.seats):
        table.scenes.choose(knows_reserves=True)
        return [Page(_, _("Two players: reserves"), [(guide.reserves(_), "")])]
    if not chosen.knows_dummy and any(seat.player is None for seat in view.seats):
        table.scenes.choose(knows_dummy=True)
        return [Page(_, _("The dummy"), [(guide.dummy(_), "")])]
    return []


def lobby_items(table: MenuOwner) -> list[Item]:
    _, session = table.texts, table.session
    learn = _tutorial(table)
    if table.private:
        return [learn]
    league = _text_option(
        table,
        _("League"),
        "league",
        "g",
        _("Everybody who sits at a league's table gets all its games, and so the same ladder."),
    )
    guests = []
    if session.invite_guests and session.roster and not session.roster.ssh:
        about = _("Lets people play from any terminal, with nothing installed.")
        guests = [Item(_("Invite guests by SSH"), session.invite_guests, "i", about=about)]
    if not session.has_controls:
        return [league._replace(act=None), *guests, learn]
    about = _("Newcomers will need this code. Leave it empty to let everybody in.")
    code = _text_option(table, _("Join code"), "code", "c", about)
    return [league, code, *guests, *_removal(table), learn]


def _tutorial(table: MenuOwner) -> Item:
    _ = table.texts
    about = _("Three minutes, while you wait. You are brought back if the game starts.")
    return Item(_("Take the tutorial"), partial(_learn, table), "l", about=about)


def _learn(table: MenuOwner) -> None:
    def be_ready(ready: bool) -> None:
        if table.session.roster and not table.session.roster.playing:
            table.send(messages.Ready(ready))

    be_ready(False)
    table.open_tutorial(partial(be_ready, True))


def table_menu(table: MenuOwner) -> Choice:
    _, session = table.texts, table.session

    def items() -> list[Item]:
        playing = bool(session.roster and session.roster.playing and session.you is not None)
        kept = _("Your seat waits for you, and a bot plays it meanwhile.") * playing
        given_up = _("A bot takes your seat for the rest of this game.") * playing
        return [
            Item(_("Back to the table"), lambda: None),
            *_game_items(table),
            *_removal(table),
            *([] if playing and not session.over else [_tutorial(table)._replace(key="t")]),
            Item(_("Preferences"), lambda: table.ask(preferences(table.scenes)), "o"),
            Item(_("Leave the table"), lambda: session.leave(keep_seat=False), "l", about=given_up),
            Item(_("Quit"), table.quit, "q", about=kept * (not table.private)),
        ]

    return Choice(_, _("Menu"), items)


def _game_items(table: MenuOwner) -> list[Item]:
    _, roster, me = table.texts, table.session.roster, table.session.me
    if not roster or not me or not roster.playing or table.session.lost_at:
        return []
    paused = bool(roster.paused_by)
    about = _("Any player can pause the game, and any can resume it.")
    pause = Item(
        _("Resume") if paused else _("Pause"),
        partial(table.send, messages.Pause(not paused)),
        "p",
        about="" if roster.options.party else about,
    )
    return [
        *([pause] if table.session.may_pause else []),
        Item(
            _("Play on after all") if me.abandons else _("Abandon this game"),
            partial(table.send, messages.Abandon(not me.abandons)),
            "a",
            about=_("The game ends with no winner once all its players agree."),
        ),
    ]


def _removal(table: MenuOwner) -> list[Item]:
    _, session = table.texts, table.session

    def people() -> list[Item]:
        return [
            Item(person.name, partial(table.send, messages.Remove(person.name)))
            for person in (session.roster.people if session.roster else ())
            if not person.bot and person != session.me
        ]

    if not session.has_controls or not people():
        return []
    choice = Choice(_, _("Remove somebody"), lambda: [Item(_("Nobody"), lambda: None), *people()])
    about = _("They cannot come back under that name. A join code keeps them out for good.")
    return [Item(_("Remove somebody"), partial(table.ask, choice), "r", about=about)]


def _text_option(table: MenuOwner, label: str, option: str, key: str, about: str) -> Item:
    _, rules = table.texts, table.lobby.rules
    now = getattr(rules.options, option)

    def accept(text: str) -> None:
        rules.change(**{option: text.strip() and clean_name(text)})

    def ask() -> None:
        table.ask(TextDialog(_, label, about, Field(limits.NAME_CHARS, now), accept))

    return Item(label, ask, key, now or _("none"), about=about)
