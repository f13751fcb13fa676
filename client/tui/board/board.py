"""The table during a game: what is drawn where, and what the keys do to it."""

import contextlib
from collections.abc import Callable, Hashable

from kinapa.client.session import Change, LocalError, News, Session
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.recap import Recap
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.board import centre, compact
from kinapa.client.tui.board.animation import draw_animation
from kinapa.client.tui.board.caption import draw_caption, draw_lesson, key_hints
from kinapa.client.tui.board.chooser import Chooser
from kinapa.client.tui.board.layout import LEAST_HEIGHT, LEAST_WIDTH, Layout, lay_out
from kinapa.client.tui.board.log import Log
from kinapa.client.tui.board.pieces import draw_hand, draw_object
from kinapa.client.tui.board.results import draw_summary
from kinapa.client.tui.board.scores import draw_scores
from kinapa.client.tui.board.seats import draw_seat
from kinapa.client.tui.board.snapshot import Snapshot
from kinapa.client.tui.board.timeline import Timeline
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.widgets import Hint
from kinapa.engine.moves import Move
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages

TOO_LATE = 0.3  # a key so soon after a count was meant for that count
ERROR_SECONDS = 5.0
LESSON_ROWS = 3
_DIRECT = "0123456789abcdefghijklmnop"


class Board:
    def __init__(
        self, session: Session, texts: Texts, settings: Settings, timeline: Timeline | None = None
    ) -> None:
        self.session, self._texts, self._settings = session, texts, settings
        self.recap: Recap | None = None
        self.note: Span | None = None  # set in a replay alone, where nobody is awaited
        self.timeline = timeline or Timeline(session, texts)
        self.log = Log(self.timeline)
        self._chooser: Chooser | None = None
        self._columns = 8
        self._pointed = 0  # which of the player's two seats the answer keys act on
        self._asking = False
        self._deaf_until = 0.0
        self._error = "", 0.0
        session.listeners.append(self._hear)

    @property
    def chooser(self) -> Chooser | None:
        return self._chooser if self.session.legal else None

    @property
    def answering(self) -> bool:
        return bool(self.session.counting and self.session.count and self.session.count.seats)

    @property
    def holds_centre(self) -> bool:
        """Whether a count is on, from its opening until its answers have been seen."""
        return bool(self._asking and self.session.count) or self._covered()

    @property
    def prompt(self) -> Hashable:
        session, chooser = self.session, self.chooser
        count = session.count.count if session.count and session.counting else None
        step = session.position.step if session.position else None
        return session.deal, step, count, chooser is not None, chooser and chooser.naming

    @property
    def error(self) -> Span | None:
        text, until = self._error
        return (text, palette.BAD) if self.session.clock.now() < until else None

    def complain(self, why: Refusal) -> None:
        text = explain(why, self._texts, Names.at(self.session, self._texts), cite=False)
        self._error = text, self.session.clock.now() + ERROR_SECONDS

    def draw(self, canvas: Canvas, lesson: str = "") -> list[Hint]:
        """Draw all but the top and bottom lines, and return the keys that act."""
        snapshot = self._snapshot()
        if not snapshot:
            return []
        if canvas.area.w < LEAST_WIDTH or canvas.area.h < LEAST_HEIGHT:
            compact.draw(canvas, snapshot, self.error, lesson)
        else:
            seats, note_rows = len(snapshot.view.seats), LESSON_ROWS * bool(lesson)
            layout = lay_out(canvas.area.w, canvas.area.h, seats, note_rows)
            among_seats = self.chooser and self.chooser.among == "seats"
            self._columns = -(-len(layout.seats) // 2) if among_seats else layout.objects_a_row
            self._draw_table(canvas, layout, snapshot, self.error or (("", "") if lesson else None))
            draw_lesson(canvas, layout.note, lesson)
        if (wait := self.timeline.next_change()) is not None:
            canvas.redraw_in(wait)
        if self.error or self.session.lost_at:
            canvas.redraw_in(1)
        return key_hints(snapshot)

    def press(self, key: str) -> bool:
        """Whether the key meant something here."""
        if self.session.clock.now() < self._deaf_until and key in (" ", "up", "down", "enter"):
            return True
        if self.answering:
            return self._answer(key)
        chooser = self.chooser
        if not chooser or key == "escape":
            return bool(chooser and chooser.back())
        if key in ("enter", "left", "right", "up", "down", "tab") or (
            len(key) == 1 and key in _DIRECT
        ):
            # A choice that the stage hides is uncovered, never made blind.
            covered = chooser.among == "objects" and self._covered()
            blind = self.timeline.suspense or (covered and key == "enter")
            if covered or blind:
                self.timeline.skip()
            if not blind:
                self._try(lambda: chooser.press(key, self._columns))
            return True
        return False

    def _draw_table(
        self, canvas: Canvas, layout: Layout, snapshot: Snapshot, aside: Span | None
    ) -> None:
        for index, area in enumerate(layout.seats):
            draw_seat(canvas, area, snapshot, index)
        if not self._draw_centre(canvas, layout.middle, snapshot):
            for index, area in enumerate(layout.objects):
                draw_object(canvas, area, snapshot, index)
        draw_caption(canvas, layout.prompt, snapshot, aside)
        log, roster = layout.log, self.session.roster
        party = roster and roster.options.party
        if party and log.h > 2 * layout.cards[0].h:  # a log at the side shares its column
            scores = log._replace(h=min(len(roster.people) + 1 if roster else 0, log.h * 2 // 3))
            draw_scores(canvas, scores, self.session, self._texts)
            log = Rect(log.x, scores.bottom + 1, log.w, log.h - scores.h - 1)
        elif party and snapshot.held is None:
            hand = Rect(layout.prompt.x, log.y, log.x - 2 - layout.prompt.x, log.h)
            draw_scores(canvas, hand, self.session, self._texts)
        if snapshot.held is not None or not party:
            draw_hand(canvas, layout.cards, snapshot)
        self.log.draw(canvas, log, self._settings.chosen.discreet)
        draw_animation(canvas, layout, snapshot)

    def _draw_centre(self, canvas: Canvas, area: Rect, snapshot: Snapshot) -> bool:
        _, count, turn = self._texts, self.session.count, snapshot.position.turn
        beat, age = self.timeline.beat
        winner = snapshot.view.winner
        if count and snapshot.asking:
            pointed = count.seats[self._pointed % len(count.seats)] if count.seats else -1
            centre.draw_count(canvas, area, snapshot, count, pointed)
        elif beat == "reveal" and turn:
            centre.draw_reveal(canvas, area, snapshot, turn, age)
        elif beat == "liar" and turn and turn.liar is not None:
            name = snapshot.names.seat(turn.liar)
            caption = _("{name} raised, and had the {number}.", name=name, number=turn.number)
            centre.draw_cry(canvas, area, _("LIAR!"), art.FOX, caption, palette.BAD)
        elif self.recap and not beat:
            draw_summary(canvas, area, snapshot, self.recap)
        elif winner is not None and beat != "flip":
            caption = _("{name} wins the game.", name=snapshot.names.player(winner))
            centre.draw_cry(canvas, area, _("BRAVO!"), art.CROWN, caption, palette.GOLD)
        else:
            return False
        if self.chooser:
            canvas.on_click(area, self.timeline.skip)
        return True

    def _covered(self) -> bool:
        return self.timeline.beat[0] in ("reveal", "liar")

    def _snapshot(self) -> Snapshot | None:
        position, names = self.session.position, Names.at(self.session, self._texts)
        if not position or not names:
            return None
        view = (self.timeline.suspense and self.timeline.before) or position.view
        return Snapshot(
            self.session,
            self.timeline,
            position,
            view,
            names,
            self.chooser,
            self._asking,
            self._settings.chosen.discreet,
            self._pick,
            self._toggle,
            self.note,
        )

    def _answer(self, key: str) -> bool:
        assert self.session.count
        seats = self.session.count.seats
        seat = seats[self._pointed % len(seats)]
        if key in ("left", "right", "tab"):
            self._pointed += 1
        elif key in (" ", "up", "enter", "down"):
            self._set(seat, raised=key != "down")
        else:
            return False
        return True

    def _toggle(self, seat: int) -> None:
        self._set(seat, raised=seat not in self.session.answer)

    def _set(self, seat: int, raised: bool) -> None:
        others = [other for other in self.session.answer if other != seat]
        with contextlib.suppress(Refusal):  # the count ended under the player's finger
            self.session.raise_seats([*others, seat] if raised else others)

    def _pick(self, target: int) -> None:
        if chooser := self.chooser:
            self._try(lambda: chooser.pick(target))

    def _try(self, choose: Callable[[], Move | None]) -> None:
        self._error = "", 0.0
        try:
            if move := choose():
                self.session.play(move)
        except Refusal as why:
            self.complain(why)

    def _hear(self, news: News) -> None:
        match news:
            case messages.Position():
                self._chooser = Chooser(news) if news.legal else None
                self._asking = False
            case messages.Deal() | messages.Over():
                over = self.session.over
                self.recap = Recap(over.record, self._texts) if over else None
            case messages.Count(seats=seats):
                held = self.session.position and self.session.position.view.seat_of(
                    self.session.you
                )
                self._pointed = seats.index(held) if held in seats else 0
                self._asking = False
            case Change.COUNT_OPENED:
                self._asking = True
                self.timeline.skip()
            case Change.COUNT_CLOSED if self.session.count and self.session.count.seats:
                self._deaf_until = self.session.clock.now() + TOO_LATE
            case messages.Refused(code, facts):
                self.complain(Refusal(code, **facts))
            case LocalError(why):
                self.complain(why)
