"""The full-screen front, with no terminal: keys, clicks and pastes in, canvases out."""

from collections.abc import Callable, Hashable
from functools import partial

from kinapa.client.presenter.core.description import (
    Description,
    GamePage,
    HomePage,
    ListPage,
    LobbyPage,
)
from kinapa.client.presenter.core.presenter import FrontTraits, Presenter
from kinapa.client.texts import Texts
from kinapa.client.tui.board import controls
from kinapa.client.tui.board.log import Log
from kinapa.client.tui.screens import dialog, drawing, listing, reading
from kinapa.client.tui.screens.cursor import HOME, LOBBY, Cursor
from kinapa.client.tui.toolkit import intents, keys
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import NOTHING, Intent
from kinapa.client.tui.toolkit.line_editor import LineEditor
from kinapa.client.tui.toolkit.menu import STEPS, MenuCursor

TYPING_GAP = 1.5  # the longest pause between two letters of one line
_REPEATING = ("left", "right", "backspace")  # these make no move, so they may be held


def _keys_help(_: Texts) -> list[str]:
    return [
        _("Keys"),
        _("To ask for a card or to give one, type its number. For the rest, type the letter."),
        _("The arrows and Enter choose too, and so does a click."),
        _("In a count, Space or ↑ raises your hand and ↓ lowers it, until time is up."),
        _("1 to 6 send a reaction, whenever those keys have no other use."),
        _("v hides your cards from your neighbour, and shows them again."),
        _("s shows the scores. After a game, r shows who lied."),
        _("/ chats. PgUp and PgDn scroll the log, or the chat while its line is open."),
        _("Esc opens the menu and the preferences."),
    ]


TRAITS = FrontTraits(
    ("bell", "mute", "discreet", "colour", "painted", "light", "ascii"),
    _keys_help,
    count_ahead=0.06,
)


class FullScreen:
    def __init__(self, presenter: Presenter, ascii_only: bool = False, depth: int = 4) -> None:
        """`ascii_only` and `depth` (bits of colour) are the terminal's limits, whatever is set."""
        self.on_change: Callable[[], object] = lambda: None
        self.on_copy: Callable[[str], object] = lambda text: None
        self.light_terminal = False
        self.delay: Callable[[], float] = float  # until what is drawn is seen, over a link
        self._presenter, self._ascii_only, self._depth = presenter, ascii_only, depth
        self._cursor = Cursor()
        self._guard = keys.Guard()
        self._screen = Rect(0, 0, 80, 24)  # as last drawn
        self._typing: tuple[str, float] | None = None  # into which field, and until when
        presenter.listeners.append(self._described)
        presenter.clipboards.append(self._copy)

    @property
    def ended(self) -> bool:
        return self._presenter.ended

    @property
    def call(self) -> str:
        return self._presenter.description.call

    @property
    def bell(self) -> bool:
        return self._presenter.settings.chosen.bell

    @property
    def depth(self) -> int:
        return self._depth if self._presenter.settings.chosen.colour else 1

    @property
    def due_in(self) -> float:
        page = self._presenter.description.page
        if isinstance(page, GamePage) and page.count and page.count.state == "open":
            return max(0, page.count.start - self._presenter.now() - self.delay())
        return 0

    def draw(self, width: int, height: int) -> Canvas:
        self._screen = Rect(0, 0, width, height)
        return self._canvas_of(self._presenter.description)

    def press(self, key: str) -> None:
        if self._is_stray_typing(key):
            return
        intent = self._meant(key, partial(reading.read_key, cursor=self._cursor, key=key))
        self._cursor.number = None
        if key not in ("pageup", "pagedown"):  # As in a terminal, any other key ends a scroll.
            self._cursor.log_anchor = None
        self._come_back()
        if isinstance(intent, intents.Edit):
            self._edit(lambda editor: editor.press(key))
        elif intent in (None, NOTHING) and keys.is_foreign(key):
            _ = self._presenter.texts
            self._presenter.notify(
                _("The shortcuts are Latin letters. Change layout, or use the arrows and Enter."),
                "warning",
            )
        elif intent:
            self._do(intent)

    def click(self, x: int, y: int) -> None:
        def read(description: Description) -> Intent | None:
            target = self._canvas_of(description).clicked(x, y)
            if isinstance(target, str):
                return reading.read_shortcut(description, self._cursor, target)
            return target if isinstance(target, Intent) else None

        intent = self._meant((x, y), read)
        self._come_back()
        if intent:
            self._do(intent)

    def paste(self, text: str) -> None:
        intent = self._presenter.meant(partial(reading.read_paste, cursor=self._cursor))
        if isinstance(intent, intents.TakeOffer):
            self._presenter.act(intent.offer, text)
        elif intent and intent != NOTHING:
            self._do(intent)
            self._edit(lambda editor: editor.paste(text))

    def quit(self) -> None:
        self._presenter.quit()

    def interrupt(self) -> None:
        self._presenter.interrupt()

    def _copy(self, text: str) -> None:
        self.on_copy(text)

    def _come_back(self) -> None:
        if offer := self._presenter.description.command("come_back"):
            self._presenter.act(offer.id)

    def _canvas_of(self, description: Description) -> Canvas:
        presenter, screen = self._presenter, self._screen
        chosen = presenter.settings.chosen
        canvas = Canvas(
            screen.w,
            screen.h,
            ascii_only=self._ascii_only or chosen.ascii,
            painted=self.depth >= 8 and chosen.painted,
            light=self.light_terminal or chosen.light,
            coloured=self.depth > 1,
        )
        now = presenter.now() + self.due_in + self.delay()
        drawing.draw(canvas, description, self._cursor, now, presenter.texts)
        return canvas

    def _described(self) -> None:
        # Whoever comes back to a menu from a game expects its first item.
        page = self._presenter.description.page
        if isinstance(page, GamePage | HomePage):
            self._cursor.marks.pop(LOBBY, None)
        if isinstance(page, LobbyPage):
            self._cursor.marks.pop(HOME, None)
        self.on_change()

    def _meant(self, key: Hashable, read: Callable[[Description], Intent | None]) -> Intent | None:
        presenter = self._presenter
        intent = read(presenter.description)
        fresh = self._guard.fresh(key, intent, presenter.clock.now())
        # No letter of a text is dropped: not one that opened its field, as Nina's N does after `n`,
        # nor one that was a shortcut just before the field came.
        if isinstance(intent, intents.Edit) and key != " ":
            return intent
        second_digit = self._cursor.number is not None  # The digits of 11 are one key, twice.
        return presenter.meant(read) if fresh or second_digit or key in _REPEATING else None

    def _is_stray_typing(self, key: str) -> bool:
        """Whether this is the rest of a line whose field was taken away."""
        field = self._cursor.open_field(self._presenter.description)
        now = self._presenter.clock.now()
        if not self._typing or key in ("up", "down", "escape"):
            return False
        name, until = self._typing
        if now >= until or (field and field[0] == name):
            return False
        if key == "enter":
            self._typing = None
        elif key != " ":  # or somebody who hammers Space to raise a hand would never be heard
            self._typing = name, now + TYPING_GAP
        return True

    def _edit(self, change: Callable[[LineEditor], object]) -> None:
        if field := self._cursor.open_field(self._presenter.description):
            change(self._cursor.editors.setdefault(field[0], self._cursor.editor(*field)))
            self._typing = field[0], self._presenter.clock.now() + TYPING_GAP
            self.on_change()

    def _do(self, intent: Intent) -> None:
        presenter, cursor, before = self._presenter, self._cursor, self._presenter.description
        field = cursor.open_field(before)
        match intent:
            case intents.TakeOffer(offer):
                presenter.act(offer)
            case intents.Use(among, item, offer):
                cursor.marks[among] = MenuCursor(item, self._items(before)[0].index(item))
                presenter.act(offer)
            case intents.Steer(among, key):
                cursor.marks[among] = self._steered(before, cursor.mark(among), key)
            case intents.MovePointer(_, key) if isinstance(before.page, GamePage):
                if choice := controls.neighbour(before.page, key):
                    presenter.act(choice.point)
            case intents.TypeNumber() if isinstance(before.page, GamePage):
                self._type_number(before.page, intent)
            case intents.ScrollLog(by):
                cursor.log_anchor = Log(before.log, cursor.log_anchor).scrolled(by)
            case intents.ScrollChat(by):
                cursor.chat_anchor = Log(before.chat, cursor.chat_anchor).scrolled(by)
            case intents.OpenChat(name):
                cursor.chat, cursor.chat_anchor = name, None
            case intents.CloseChat():
                cursor.chat = ""
            case intents.Submit(name, offer):
                self._submit(name, offer, before)
        after = presenter.description
        if field and field != cursor.open_field(after):  # the player has left it on purpose
            self._typing = None
        if before.dialog and not (after.dialog and after.dialog.id == before.dialog.id):
            cursor.marks.pop(before.dialog.id, None)
            cursor.editors.pop(before.dialog.id, None)
        self.on_change()

    def _type_number(self, page: GamePage, number: intents.TypeNumber) -> None:
        _, choices = self._presenter.texts, controls.cards_beginning(page, number.digits)
        if choices and choices[0].point:
            self._presenter.act(choices[0].point)
        if controls.may_go_on(page, number.digits):  # Otherwise 13 would be taken for 3.
            self._cursor.number = number
        if not choices and (len(number.digits) > 1 or not self._cursor.number):
            self._presenter.notify(_("You have no {number}.", number=number.digits), "warning")

    def _submit(self, name: str, offer: str, description: Description) -> None:
        presenter, cursor = self._presenter, self._cursor
        if name == cursor.chat and description.say:
            cursor.chat, editor = "", cursor.editor(name, description.say)
            if editor.text.strip():
                presenter.act(offer, editor.text)
            notice = presenter.description.notice
            if not notice or notice.tone != "bad":  # what could not be sent is kept
                editor.clear()
        elif description.dialog and description.dialog.field:
            presenter.act(offer, cursor.editor(name, description.dialog.field).text)

    def _items(self, description: Description) -> tuple[list[str], int]:
        """What the cursor moves among or, if nothing, how far the text can scroll."""
        page, box = description.page, description.dialog
        if box:
            items = dialog.dialog_menu(box, self._cursor).open_ids
            return items, dialog.hidden_lines(box, self._screen)
        if isinstance(page, ListPage):
            return listing.row_ids(page), listing.hidden_rows(page, self._screen)
        if isinstance(page, HomePage | LobbyPage):
            return self._cursor.page_menu(page).open_ids, 0
        return [], 0

    def _steered(self, description: Description, mark: MenuCursor, key: str) -> MenuCursor:
        (items, hidden), step = self._items(description), STEPS[key]
        if not items:
            return MenuCursor("", max(0, min(min(mark.place, hidden) + step, hidden)))
        place = mark.find(items) + step
        wraps = abs(step) == 1 and (
            description.dialog or not isinstance(description.page, ListPage)
        )
        place = place % len(items) if wraps else max(0, min(place, len(items) - 1))
        return MenuCursor(items[place], place)
