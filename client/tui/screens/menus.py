"""The dialogs of a table."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from kinapa.client.texts import guide
from kinapa.client.tui.screens.preferences import preferences
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.dialogs import Choice, Dialog, Entry, Page
from kinapa.client.tui.toolkit.widgets import Field, Item
from kinapa.engine.view import View
from kinapa.protocol import limits, messages
from kinapa.protocol.text import clean_name

if TYPE_CHECKING:
    from kinapa.client.tui.screens.table import Room


def help_page(room: Room) -> Page:
    _, position = room.texts, room.session.position
    paragraphs = []
    for heading, *texts in [guide.keys(_), *guide.rules(_, position.view if position else None)]:
        paragraphs += [(heading, palette.TITLE), *((text, "") for text in texts), ("", "")]
    return Page(_, _("Help"), paragraphs[:-1])


def introductions(room: Room, view: View) -> list[Dialog]:
    """Reserves and the dummy are explained once, as a player first meets them."""
    _, chosen = room.texts, room.shell.settings.chosen
    if not chosen.knows_reserves and any(seat.reserve for seat in view.seats):
        room.shell.choose(knows_reserves=True)
        return [Page(_, _("Two players: reserves"), [(guide.reserves(_), "")])]
    if not chosen.knows_dummy and any(seat.player is None for seat in view.seats):
        room.shell.choose(knows_dummy=True)
        return [Page(_, _("The dummy"), [(guide.dummy(_), "")])]
    return []


def lobby_items(room: Room) -> list[Item]:
    _, session = room.texts, room.session
    learn = _tutorial(room)
    if room.private:
        return [learn]
    league = _text_option(
        room, _("League"), "league", "g",
        _("Everybody who sits at a league's table gets all its games, and so the same ladder."),
    )  # fmt: skip
    guests = []
    if session.invite_guests and session.roster and not session.roster.ssh:
        about = _("Lets people play from any terminal, with nothing installed.")
        guests = [Item(_("Invite guests by SSH"), session.invite_guests, "i", about=about)]
    if not session.has_controls:
        return [league._replace(act=None), *guests, learn]
    about = _("Newcomers will need this code. Leave it empty to let everybody in.")
    code = _text_option(room, _("Join code"), "code", "c", about)
    return [league, code, *guests, *_removal(room), learn]


def _tutorial(room: Room) -> Item:
    _ = room.texts
    about = _("Three minutes, while you wait. You are brought back if the game starts.")
    return Item(_("Take the tutorial"), partial(_learn, room), "l", about=about)


def _learn(room: Room) -> None:
    from kinapa.client.tui.screens.tutorial import Classroom  # which is itself a room

    def be_ready(ready: bool) -> None:
        if room.session.roster and not room.session.roster.playing:
            room.send(messages.Ready(ready))

    be_ready(False)
    room.shell.open(Classroom(room.shell, room.session.ticket.name, partial(be_ready, True)))


def table_menu(room: Room) -> Choice:
    _, session = room.texts, room.session

    def items() -> list[Item]:
        playing = bool(session.roster and session.roster.playing and session.you is not None)
        kept = _("Your seat waits for you, and a bot plays it meanwhile.") * playing
        given_up = _("A bot takes your seat for the rest of this game.") * playing
        return [
            Item(_("Back to the table"), lambda: None),
            *_game_items(room),
            *_removal(room),
            *([] if playing and not session.over else [_tutorial(room)._replace(key="t")]),
            Item(_("Preferences"), lambda: room.ask(preferences(room.shell)), "o"),
            Item(_("Leave the table"), lambda: session.leave(keep_seat=False), "l", about=given_up),
            Item(_("Quit"), room.quit, "q", about=kept * (not room.private)),
        ]

    return Choice(_, _("Menu"), items)


def _game_items(room: Room) -> list[Item]:
    _, roster, me = room.texts, room.session.roster, room.session.me
    if not roster or not me or not roster.playing or room.session.lost_at:
        return []
    paused = bool(roster.paused_by)
    about = _("Any player can pause the game, and any can resume it.")
    pause = Item(
        _("Resume") if paused else _("Pause"), partial(room.send, messages.Pause(not paused)), "p",
        about="" if roster.options.party else about,
    )  # fmt: skip
    return [
        *([pause] if room.session.may_pause else []),
        Item(
            _("Play on after all") if me.abandons else _("Abandon this game"),
            partial(room.send, messages.Abandon(not me.abandons)), "a",
            about=_("The game ends with no winner once all its players agree."),
        ),
    ]  # fmt: skip


def _removal(room: Room) -> list[Item]:
    _, session = room.texts, room.session

    def people() -> list[Item]:
        return [
            Item(person.name, partial(room.send, messages.Remove(person.name)))
            for person in (session.roster.people if session.roster else ())
            if not person.bot and person != session.me
        ]

    if not session.has_controls or not people():
        return []
    choice = Choice(_, _("Remove somebody"), lambda: [Item(_("Nobody"), lambda: None), *people()])
    about = _("They cannot come back under that name. A join code keeps them out for good.")
    return [Item(_("Remove somebody"), partial(room.ask, choice), "r", about=about)]


def _text_option(room: Room, label: str, option: str, key: str, about: str) -> Item:
    _, rules = room.texts, room.lobby.rules
    now = getattr(rules.options, option)

    def accept(text: str) -> None:
        rules.change(**{option: text.strip() and clean_name(text)})

    def ask() -> None:
        room.ask(Entry(_, label, about, Field(limits.NAME_CHARS, now), accept))

    return Item(label, ask, key, now or _("none"), about=about)
