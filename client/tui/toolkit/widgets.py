"""Parts that several pages share."""

from collections.abc import Sequence
from typing import NamedTuple

from kinapa.client.presenter.core.description import LogLine, Offer, Text
from kinapa.client.texts import Texts
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span

TITLE_BAR = "bold fg:#ffffff bg:#3560b8"  # on a painted canvas, in either theme
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Hint(NamedTuple):
    """A key and what it does. A click on the hint presses `sends`."""

    label: str
    does: str
    sends: str = ""


def key_hint(key: str, does: str, _: Texts) -> Hint:
    labels = {**_ARROWS, "enter": _("Enter"), "escape": _("Esc")}
    return Hint(labels.get(key, key), does, key)


def offer_hint(offer: Offer, _: Texts) -> Hint:
    return key_hint(offer.key, offer.label, _)


def scroll_hints(_: Texts) -> list[Hint]:
    return [Hint("↑", _("back up"), "pageup"), Hint("↓", _("more"), "pagedown")]


def span(text: Text | LogLine | None, before: str = "") -> Span:
    return (before + text.text, palette.TONES[text.tone]) if text and text.text else ("", "")


def prompt_span(prompt: Text | None) -> Span:
    if prompt and prompt.tone == "warning":
        return f" {prompt.text} ", palette.ALERT
    return span(prompt, "► " if prompt and prompt.tone in ("wanted", "good") else "")


def hints_width(hints: Sequence[Hint]) -> int:
    return text_width.width("  ".join(f"{hint.label} {hint.does}" for hint in hints))


def draw_hints(canvas: Canvas, x: int, y: int, hints: Sequence[Hint], style: str = "") -> int:
    """Returns the column that follows. Painted keys look like keys, if there is room."""
    capped = canvas.painted and not style and x + hints_width(hints) + len(hints) <= canvas.area.w
    x -= capped and x > 0
    for hint in hints:
        if x + hints_width([hint]) > canvas.area.w:
            break
        if capped:
            end = canvas.put(x, y, f" {hint.label} ", f"{palette.KEY} bg:raised")
        else:
            key = palette.KEY if canvas.painted or not style else f"{style} bold"
            end = canvas.put(x, y, hint.label, key)
        end = canvas.put(end, y, f" {hint.does}", style)
        if hint.sends:
            canvas.on_click(Rect(x, y, end - x, 1), hint.sends)
        x = end + 2 - capped
    return x


def draw_banner(canvas: Canvas, title: str, hints: Sequence[Hint]) -> None:
    style = "bg:panel" if canvas.painted else palette.BANNER
    canvas.fill(Rect(0, 0, canvas.area.w, 1), style=style)
    start = max(9, canvas.area.w - hints_width(hints) - 1)
    canvas.put(0, 0, " KINAPA ", f"{palette.CROWN if canvas.painted else style} bold")
    canvas.put(9, 0, title, style, start - 11)
    draw_hints(canvas, start, 0, hints, style)


def draw_panel(canvas: Canvas, area: Rect, title: str, style: str = palette.FAINT) -> None:
    """Its first and last rows and columns are its edge. Any other style makes it stand out."""
    if not canvas.painted:
        canvas.box(area, style)
        canvas.put(area.x + 2, area.y, f" {title} ", palette.BOLD, area.w - 4)
        return
    bar = "bold bg:raised" if style == palette.FAINT else TITLE_BAR
    canvas.fill(area._replace(h=area.h - 1), " ", "bg:panel")
    canvas.put(area.x, area.bottom - 1, "▀" * area.w, "fg:panel")
    canvas.fill(area._replace(h=1), " ", bar)
    canvas.put(area.x + 2, area.y, title, bar, area.w - 4)


def draw_scroll_bar(canvas: Canvas, track: Rect, top: int, hidden: int) -> None:
    """For text of which `hidden` lines do not show, `top` of them above."""
    if hidden and canvas.painted and track.h > 1:
        tall = max(1, track.h**2 // (track.h + hidden))
        y = track.y + round((track.h - tall) * top / hidden)
        canvas.fill(track, "▐", "fg:raised")
        canvas.fill(track._replace(y=y, h=tall), "▐", "fg:key")
