"""A recorded game on the real table screen, one still for each move."""

from collections.abc import Iterable

from kinapa.client.playback import Playback
from kinapa.client.settings import Settings
from kinapa.client.texts.recap import Recap
from kinapa.client.tui.board.board import Board
from kinapa.client.tui.board.timeline import Stills
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Span
from kinapa.client.tui.toolkit.keys import as_command
from kinapa.client.tui.toolkit.scenes import Scene, Scenes
from kinapa.client.tui.toolkit.widgets import Hint, draw_banner, draw_hints
from kinapa.engine.record import Record

RETOLD = 60  # how many moves back the log goes


class ReplayScreen(Scene):
    def __init__(
        self, scenes: Scenes, record: Record, bots: Iterable[int] = (), eyes: int | None = None
    ) -> None:
        """`eyes` is a player, or None for all cards open."""
        self._scenes, self._texts, self._record, self._eyes = scenes, scenes.texts, record, eyes
        self._playback = Playback(scenes.clock, record, frozenset(bots))
        self._bluffs = _bluffs(Recap(record, scenes.texts))
        self._show(0)

    def draw(self, canvas: Canvas) -> None:
        _, players = self._texts, self._record.players
        self._board.draw(canvas)
        place = _("move {step} of {most}", step=self._step, most=len(self._record.moves))
        eyes = _("all cards open")
        if self._eyes is not None:
            eyes = _("as {name} saw it", name=players[self._eyes])
        draw_banner(canvas, f"{place} · {eyes}", [Hint(_("Esc"), _("back"), "escape")])
        hints = [
            Hint("←", _("step back"), "left"),
            Hint("→", _("step on"), "right"),
            Hint("↑", _("earlier bluff"), "up"),
            Hint("↓", _("next bluff"), "down"),
            Hint("s", _("to start"), "s"),
            Hint("e", _("end"), "e"),
            Hint("v", _("eyes"), "v"),
        ]
        draw_hints(canvas, 0, canvas.area.h - 1, hints)

    def press(self, key: str) -> None:
        key, step, last = as_command(key), self._step, len(self._record.moves)
        steps = {"left": step - 1, "s": 0, "home": 0, "e": last, "end": last}
        steps |= dict.fromkeys(("right", " ", "enter"), step + 1)
        if key in steps:
            if 0 <= steps[key] <= last:
                self._show(steps[key])
        elif key in ("up", "down"):
            self._jump(forward=key == "down")
        elif key in ("v", "tab"):
            everyone = [None, *range(len(self._record.players))]
            self._eyes = everyone[(everyone.index(self._eyes) + 1) % len(everyone)]
            self._show(step)
        elif key in ("pageup", "pagedown"):
            self._board.log.scroll(key)
        elif key in ("escape", "q"):
            self._scenes.close(self)

    def _jump(self, forward: bool) -> None:
        _, now = self._texts, self._step
        steps = [step for step in self._bluffs if (step > now if forward else step < now)]
        if steps:
            self._show(steps[0] if forward else steps[-1])
            self._board.note = self._bluffs[self._step]
        elif not self._bluffs:
            self._board.note = _("Nobody bluffed."), palette.BOLD
        else:
            none = _("There is no later bluff.") if forward else _("There is no earlier bluff.")
            self._board.note = none, palette.BOLD

    def _show(self, step: int) -> None:
        """The game is told afresh, so a step looks the same however it was reached."""
        _, playback, session = self._texts, self._playback, self._playback.session
        session.listeners.clear()
        self._step, self._board = step, Board(session, _, Settings(), Stills(session, _))
        playback.begin(self._eyes)
        for told in range(max(0, step - RETOLD), step + 1):
            session.hear(playback.position(told, all_open=self._eyes is None))
        note = "", ""
        if self._eyes is None and step in self._bluffs:  # a player's eyes did not see it
            note = self._bluffs[step]
        elif step == len(self._record.moves) and playback.states[step].winner is None:
            note = _("The record stops here, with no winner."), palette.BOLD
        self._board.note = note


def _bluffs(recap: Recap) -> dict[int, Span]:
    """Who bluffed, for each step at which somebody did."""
    bluffs = {}
    for count, (_asked, _hands, lines) in zip(recap.past_counts, recap.turns(), strict=True):
        deceptions = zip(count.deceptions, lines, strict=False)
        if told := [line.text for deception, line in deceptions if deception.kind != "decoy"]:
            bluffs[count.step] = "► " + " ".join(told), palette.GOLD
    return bluffs
