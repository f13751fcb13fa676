"""The table before a game: who is here, how others can join, and the options."""

from collections.abc import Callable, Sequence

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.people import ssh_command
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.board.log import Log
from kinapa.client.tui.screens.options import TableOptions
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.widgets import Hint, Item, Menu
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.address import is_loopback, parse_address
from kinapa.protocol.messages import Person, Request, Roster
from kinapa.protocol.options import DEFAULT_TABLE

ALONE_TOO_LONG = 20.0


class Lobby:
    def __init__(
        self,
        session: Session,
        texts: Texts,
        send: Callable[[Request], None],
        extras: Callable[[], Sequence[Item]],
    ) -> None:
        self._session, self._texts, self._send, self._extras = session, texts, send, extras
        self._menu = Menu(self._items)
        self.rules = TableOptions(session, texts, send)
        self._worry_at: float | None = session.clock.now() + ALONE_TOO_LONG

    def press(self, key: str) -> bool:
        if key in ("+", "=", "-", "x") and self._session.has_controls:
            self.rules.add_bots(1 if key in "+=" else -1)
            return True
        return self._menu.press(key)

    def draw(self, canvas: Canvas, roster: Roster, log: Log, error: Span | None) -> list[Hint]:
        _ = self._texts
        area = canvas.area.inset(1, 1).centred(104, 26)
        y = self._draw_invitation(canvas, area) if area.h >= 18 else area.y
        rows = max(3, min(max(10, len(self._items()) + 2), area.bottom - y - 2))
        split = area.w * 9 // 20 if area.w >= 60 else 0
        menu = Rect(area.x + split, y, area.w - split, rows)
        canvas.box(menu, palette.FAINT)
        canvas.put(menu.x + 2, y, " " + _("The table") + " ", palette.BOLD)
        self._menu.draw(canvas, menu.inset(1, 1))
        chosen = self._menu.chosen
        below = Rect(area.x + 1, area.bottom - 2, area.w - 2, 2)
        canvas.paragraph(below, below.y, *(error or (chosen.about if chosen else "", "")))
        if split:
            self._draw_company(canvas, Rect(area.x, y, split - 1, below.y - y), roster, log)
        hints = [Hint(_("Enter"), chosen.label if chosen and chosen.act else _("change"), "enter")]
        hints.append(Hint("↑↓", _("choose")))
        if self._session.has_controls:
            hints.append(Hint("←→", _("change")))
        if self._session.has_controls and not roster.options.party:
            hints += [Hint("+", _("add a bot"), "+"), Hint("-", _("remove one"), "-")]
        return hints

    def _draw_company(self, canvas: Canvas, area: Rect, roster: Roster, log: Log) -> None:
        rows = min(len(roster.people) + 2, max(10, area.h - 3), area.h)
        self._draw_people(canvas, area._replace(h=rows), roster)
        rest = Rect(area.x + 1, area.y + rows, area.w - 2, area.h - rows)
        if self._unreached(canvas, roster):
            canvas.paragraph(rest, rest.y, explain(Refusal("unvisited"), self._texts), palette.GOLD)
        elif rest.h > 0 and len(log):
            log.draw(canvas, Rect(rest.x + 1, rest.y, rest.w - 1, rest.h))

    def _unreached(self, canvas: Canvas, roster: Roster) -> bool:
        """Whether a host has waited alone for long enough to wonder why."""
        welcome = self._session.welcome
        if roster.deals or sum(not person.bot for person in roster.people) > 1:
            self._worry_at = None
        if not welcome or not welcome.addresses or self._worry_at is None:
            return False
        if (wait := self._worry_at - self._session.clock.now()) > 0:
            canvas.redraw_in(wait)
        return wait <= 0 and not is_loopback(parse_address(welcome.addresses[0]).host)

    def _draw_invitation(self, canvas: Canvas, area: Rect) -> int:
        _, welcome = self._texts, self._session.welcome
        if not welcome or not welcome.addresses:
            return area.y + 1
        first, *others = welcome.addresses
        command = f"kinapa join {first}"
        if welcome.table != DEFAULT_TABLE:
            command += f" --table {_quoted(welcome.table)}"
        if self.rules.options.code:
            command += f" --code {_quoted(self.rules.options.code)}"
        ssh = ssh_command(self._session, _)
        y = area.y + (not ssh)
        canvas.spans(
            area.x + 1,
            y,
            [(_("Others join with:") + "  ", ""), (f" {command} ", palette.CROWN)],
            area.w - 1,
        )
        if is_loopback(parse_address(first).host):
            note = _("That address works on this machine only. Is it on a network?")
        else:
            note = _("Or they type “kinapa” and pick this table.")
            if others:
                note += " " + _("Other addresses: {addresses}.", addresses=", ".join(others))
        canvas.put(area.x + 1, y + 1, note, palette.FAINT, area.w - 1)
        if ssh:
            spans = [(_("Guests:") + " ", ""), (f" {ssh} ", palette.CROWN)]
            canvas.spans(area.x + 1, y + 2, spans, area.w - 1)
        return area.y + 3

    def _draw_people(self, canvas: Canvas, area: Rect, roster: Roster) -> None:
        _ = self._texts
        canvas.box(area, palette.FAINT)
        seated = sum(person.seated for person in roster.people)
        title = _("Players: {count} of {most}", count=seated, most=roster.options.capacity)
        canvas.put(area.x + 2, area.y, f" {title} ", palette.BOLD, area.w - 4)
        inside = area.inset(2, 1)
        shown = roster.people if len(roster.people) <= inside.h else roster.people[: inside.h - 1]
        for y, person in enumerate(shown, inside.y):
            state = self._state(person, roster)
            room = inside.w - text_width.width(state[0]) - 1
            you = " " + _("you") if person == self._session.me else ""
            name = text_width.fit(person.name, room - text_width.width(you))
            canvas.spans(inside.x, y, [(name, palette.BOLD), (you, palette.KEY)], room)
            canvas.put(inside.x + room + 1, y, *state)
        if more := len(roster.people) - len(shown):
            canvas.put(inside.x, inside.bottom - 1, _("and {count} more", count=more), "dim")

    def _state(self, person: Person, roster: Roster) -> Span:
        _ = self._texts
        states = [
            (person.bot, _("bot"), palette.FAINT),
            (person.away, _("away"), palette.BAD),
            (person.poor_link, _("lag"), palette.GOLD),
            (not person.seated, _("watching"), palette.FAINT),
            (person.name == roster.first, _("first player"), palette.GOLD),
            (person.ready, "✓ " + _("ready"), palette.GOOD),
        ]
        return next(((text, style) for holds, text, style in states if holds), ("", ""))

    def _items(self) -> list[Item]:
        settings = self.rules.items()
        if not self._session.has_controls:
            settings = [item._replace(adjust=None, act=None) for item in settings]
        return [self._go(), *settings, *self._extras()]

    def _go(self) -> Item:
        _, roster, me = self._texts, self._session.roster, self._session.me
        assert roster
        if self._session.has_controls:
            about = _("Start when everybody is here. Latecomers join at the next game.")
            if roster.options.players and not roster.deals:
                about = _(
                    "The game starts by itself at {count} players.", count=roster.options.players
                )
            return Item(
                _("Start the game"), lambda: self._send(messages.Start(True)), "s", about=about
            )
        ready = bool(me and me.ready)
        about = _("Waiting for {name} to start the game.", name=roster.first)
        label = _("I am not ready after all") if ready else _("I am ready")
        return Item(label, lambda: self._send(messages.Ready(not ready)), "s", about=about)


def _quoted(word: str) -> str:
    return word if word.isalnum() else f'"{word}"'
