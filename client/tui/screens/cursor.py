"""Where the player is on the screen, and what they have typed. Drawing only reads it."""

from dataclasses import dataclass, field

from kinapa.client.presenter.core.description import (
    Description,
    Field,
    HomePage,
    LobbyPage,
)
from kinapa.client.tui.toolkit.intents import TypeNumber
from kinapa.client.tui.toolkit.line_editor import LineEditor
from kinapa.client.tui.toolkit.menu import MenuCursor, MenuList

HOME, LOBBY = "home", "lobby"


@dataclass
class Cursor:
    marks: dict[str, MenuCursor] = field(default_factory=dict)  # for each list, dialog or text
    editors: dict[str, LineEditor] = field(default_factory=dict)
    chat: str = ""  # the id of the chat's field, while it is open
    log_anchor: int | None = None
    chat_anchor: int | None = None
    number: TypeNumber | None = None  # the first digit of a card's number, until the next key

    def mark(self, among: str) -> MenuCursor:
        return self.marks.get(among, MenuCursor())

    def editor(self, name: str, of: Field) -> LineEditor:
        return self.editors[name] if name in self.editors else LineEditor(of.most, of.suggestion)

    def open_chat(self, description: Description) -> Field | None:
        say = description.say
        return say if say and say.submit.id == self.chat else None

    def open_field(self, description: Description) -> tuple[str, Field] | None:
        """The field that takes what is typed, and its name."""
        if say := self.open_chat(description):
            return self.chat, say
        dialog = description.dialog
        return (dialog.id, dialog.field) if dialog and dialog.field else None

    def page_menu(self, page: HomePage | LobbyPage) -> MenuList:
        if isinstance(page, HomePage):
            return self._home_menu(page)
        return MenuList(LOBBY, page.items, self.mark(LOBBY), unlisted=page.more_options)

    def _home_menu(self, page: HomePage) -> MenuList:
        offers = (*page.tables, page.not_listed, *page.items)
        across = offers[0].id, page.items[0].id
        if HOME not in self.marks:
            # A cursor starts on its list's first offer. The arrows wrap, so the order is the same.
            start = [offer.id for offer in offers].index(page.suggested)
            offers = offers[start:] + offers[:start]
        return MenuList(HOME, offers, self.mark(HOME), across)
