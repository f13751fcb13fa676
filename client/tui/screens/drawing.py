"""A whole description on a canvas: the banner, the page, a dialog and the bottom line."""

from msgspec.structs import replace

from kinapa.client.presenter.core.description import (
    Description,
    GamePage,
    HomePage,
    Invitation,
    ListPage,
    LobbyPage,
    Offer,
    ScoresPage,
    WaitingPage,
)
from kinapa.client.texts import Texts
from kinapa.client.tui.board import controls
from kinapa.client.tui.board.board import draw_game
from kinapa.client.tui.board.layout import LEAST_WIDTH
from kinapa.client.tui.board.log import Log
from kinapa.client.tui.board.scores import draw_scores_page
from kinapa.client.tui.screens import dialog, listing, reading
from kinapa.client.tui.screens.bar import draw_bar
from kinapa.client.tui.screens.cursor import Cursor
from kinapa.client.tui.screens.home import draw_home
from kinapa.client.tui.screens.invitations import draw_invitation_line, draw_qr_column, place_qr
from kinapa.client.tui.screens.lobby import draw_lobby
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import TakeOffer
from kinapa.client.tui.toolkit.menu import offer_at
from kinapa.client.tui.toolkit.widgets import (
    Hint,
    draw_banner,
    draw_hints,
    hints_width,
    key_hint,
    offer_hint,
    scroll_hints,
    span,
)


def draw(canvas: Canvas, description: Description, cursor: Cursor, now: float, _: Texts) -> None:
    canvas.short_names = description.short_names
    watched = isinstance(description.page, GamePage | ScoresPage)
    column = place_qr(canvas, description.invitation, LEAST_WIDTH) if watched else None
    with canvas.narrowed(column.area.x - 1 if column else canvas.area.w):
        _draw_page(canvas, description, cursor, now, _)
    if column:
        draw_qr_column(canvas, column)
    top = [offer_hint(offer, _) for offer in _banner_commands(description)]
    if description.say:
        top.insert(min(1, len(top)), Hint("/", _("chat"), "/"))
    draw_banner(canvas, description.title, top)
    if bar := description.bar:  # Under a dialog its keys do nothing.
        draw_bar(canvas, replace(bar, offers=()) if description.dialog else bar, _)
    if description.dialog:
        dialog.draw_dialog(canvas, description.dialog, cursor)
        if description.notice:  # the dialog may hide its usual place
            canvas.paragraph(canvas.area, 0, f" {description.notice.text} ", palette.ALERT)
    page = description.page
    scored = isinstance(page, ScoresPage) or (isinstance(page, GamePage) and page.scores)
    invitation = description.invitation if scored and not column else None
    _draw_bottom_line(canvas, description, cursor, invitation, _)


def _draw_page(
    canvas: Canvas, description: Description, cursor: Cursor, now: float, _: Texts
) -> None:
    area, log = canvas.area.inset(1, 1), Log(description.log, cursor.log_anchor)
    notice = None if description.dialog else description.notice
    chatting = cursor.open_chat(description) is not None
    if chatting:
        earlier = Log(description.chat, cursor.chat_anchor).shown
        description = replace(description, chat=tuple(earlier))
    match page := description.page:
        case GamePage():
            draw_game(canvas, description, log, notice, now, chatting)
        case LobbyPage():
            draw_lobby(canvas, page, cursor.page_menu(page), log, description.chat, notice, _)
        case HomePage():
            draw_home(canvas, area, page, cursor.page_menu(page), notice)
        case ListPage():
            listing.draw_list(canvas, page, cursor.mark(page.id), notice)
        case ScoresPage():
            draw_scores_page(canvas, area, page, notice)
        case WaitingPage():
            canvas.centre(area, canvas.area.h // 2, page.text, palette.BOLD)
            canvas.centre(area, canvas.area.h // 2 + 2, *span(notice))


def _draw_bottom_line(
    canvas: Canvas,
    description: Description,
    cursor: Cursor,
    invitation: Invitation | None,
    _: Texts,
) -> None:
    line, page = Rect(0, canvas.area.h - 1, canvas.area.w, 1), description.page
    canvas.fill(line, " ", "bg:panel" if canvas.painted else "")
    if say := cursor.open_chat(description):
        answering = isinstance(page, GamePage) and controls.open_answer(page)
        keys = "↑↓ " + _("answer") if answering else _("Esc") + " " + _("back")
        if cursor.chat_anchor is not None:
            keys += ", " + _("PgDn later lines")
        elif len(description.chat) > 1 and not answering:
            keys += ", " + _("PgUp earlier lines")
        cursor.editor(cursor.chat, say).draw(canvas, line.inset(1, 0), f"[{keys}] {_('Say:')} ")
    elif description.dialog:
        draw_hints(canvas, 1, line.y, dialog.key_hints(description.dialog, canvas.area, _))
    else:
        hints = _page_hints(description, cursor, canvas.area, _)
        if cursor.log_anchor is not None:
            hints.append(Hint(_("PgDn"), _("later lines of the log"), "pagedown"))
        taken = {"", *(hint.sends for hint in hints)}
        taken |= {offer.key for offer in _banner_commands(description)}
        taken |= {offer.key for offer in description.bar.offers} if description.bar else set()
        commands = (offer for offer in description.commands if not offer.closed)
        hints += [offer_hint(offer, _) for offer in commands if offer.key not in taken]
        end = draw_hints(canvas, 0 if hints_width(hints) == line.w else 1, line.y, hints)
        rest = line._replace(x=end, w=line.w - end)
        if invitation:
            draw_invitation_line(canvas, rest, invitation)
        else:
            _draw_reactions(canvas, rest, description, cursor)


def _draw_reactions(canvas: Canvas, line: Rect, description: Description, cursor: Cursor) -> None:
    """All of them or none. One whose key has another use just now can still be clicked."""
    offers = [offer for offer in description.reactions if not offer.closed]
    keyed = all(
        reading.read_shortcut(description, cursor, offer.key) == TakeOffer(offer.id)
        for offer in offers
    )
    hints = [Hint(offer.key if keyed else "", offer.label) for offer in offers]
    x = line.right - hints_width(hints) - 1
    if x < line.x:
        return
    for offer, hint in zip(offers, hints, strict=True):
        spans = (hint.label, palette.CHAT), (f" {hint.does}", palette.FAINT)
        end = canvas.spans(x, line.y, spans, line.right - x)
        canvas.on_click(Rect(x, line.y, end - x, 1), TakeOffer(offer.id))
        x = end + 2


def _banner_commands(description: Description) -> list[Offer]:
    offers = [description.command("help"), description.command("menu")]
    if isinstance(description.page, GamePage) and not any(offers):  # a replay's line is full
        offers += [offer for offer in description.commands if offer.key == "escape"]
    return [
        offer for offer in offers if offer and offer is offer_at(offer.key, description.commands)
    ]


def _page_hints(description: Description, cursor: Cursor, screen: Rect, _: Texts) -> list[Hint]:
    choose = Hint("↑↓", _("choose"))
    match page := description.page:
        case GamePage():
            return controls.key_hints(page, cursor.number, _)
        case HomePage():
            return [choose, key_hint("enter", _("go"), _)]
        case LobbyPage() if not any(o.key == "enter" for o in description.commands if not o.closed):
            menu = cursor.page_menu(page)
            does = menu.chosen.label if menu.chosen and not menu.chosen.previous else _("change")
            hints = [key_hint("enter", does, _), choose]
            steps = any(offer.previous and not offer.closed for offer in page.items)
            return [*hints, Hint("←→", _("change"))] if steps else hints
        case ListPage():
            if row := listing.chosen_row(page, cursor.mark(page.id)):
                offers = (offer_hint(offer, _) for offer in row.offers if not offer.closed)
                return [choose._replace(sends="down"), *offers]
            return scroll_hints(_) if listing.hidden_rows(page, screen) else []
    return []
