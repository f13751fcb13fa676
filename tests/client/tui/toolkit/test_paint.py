"""The painted look: colours on a canvas, and on their way to a terminal."""

import random
from types import SimpleNamespace

import pyte
import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from kinapa.client.tui.toolkit import paint, palette
from kinapa.client.tui.toolkit.abilities import colour_depth, hints_at_light
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.colours import channels, nearest_of_256, of_256
from kinapa.client.tui.toolkit.decoder import Background, Decoder
from kinapa.client.tui.toolkit.display import Display
from kinapa.client.tui.toolkit.theme import badge, theme

RED, BLUE = "#ff0000", "#0000ff"


@pytest.mark.parametrize(
    ("variables", "depth"),
    [
        ("TERM=xterm", 4),
        ("TERM=xterm-256color", 8),
        ("TERM=xterm-256color COLORTERM=truecolor", 24),
        ("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1", 1),
        ("TERM=xterm-256color TERM_PROGRAM=Apple_Terminal", 8),
        ("TERM=xterm-256color LC_TERMINAL=iTerm2", 24),
        ("TERM=xterm-kitty", 24),
        ("TERM=xterm XTERM_VERSION=XTerm(379)", 8),
        ("WT_SESSION=1", 24),
        ("TERM=screen-256color COLORTERM=truecolor", 8),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=1", 24),
        ("TERM=linux COLORTERM=truecolor", 4),
    ],
)
def test_the_depth_comes_from_the_environment(variables, depth):
    assert colour_depth(dict(pair.split("=") for pair in variables.split())) == depth


def test_the_background_is_told_or_hinted_at():
    answer = "\x1b]11;rgb:fdfd/f6/e\x1b\\\x1b[?62;4c"
    decoder = Decoder()
    events = [event for char in answer + "a" for event in decoder.feed(char)]
    assert events == [Background("#fdf6ee"), Background(""), "a"]
    assert hints_at_light({"COLORFGBG": "0;default;15"})
    assert not hints_at_light({"COLORFGBG": "15;0"})


def test_text_and_clear_pixels_keep_what_is_beneath():
    canvas = Canvas(4, 2, painted=True)
    canvas.fill(Rect(0, 0, 2, 2), " ", f"bg:{BLUE}")
    canvas.put(1, 0, "ab", palette.KEY)
    assert [style[paint.PAPER] for _, style in canvas.rows[0][1:3]] == [
        BLUE,
        canvas.theme.background,
    ]
    assert canvas.rows[0][1][1][paint.INK] == canvas.theme.key
    canvas.sprite(-1, 1, ("rr.rrrr", "r.rrrrr", "r"), {"r": RED})
    shown = [paint.pixels_of(*cell) for cell in canvas.rows[1]]
    assert shown == [(RED, BLUE), (BLUE, RED), (RED, RED), (RED, RED)]


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("shown", [channels, lambda colour: of_256(nearest_of_256(colour))])
def test_text_can_be_read_on_every_ground(light, shown):
    def luminance(colour):
        red, green, blue = ((value / 255) ** 2.2 for value in shown(colour))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    colours, canvas = theme(light), Canvas(0, 0, painted=True, light=light)
    people = [badge(index, canvas)[1] for index in range(8)]
    assert len({shown(colour) for colour in people}) == 8
    names = "ink", "muted", "key", "title", "good", "bad", "gold", "chat"
    for ink in (*people, *(getattr(colours, name) for name in names)):
        for ground in (colours.background, colours.panel, colours.raised, colours.felt):
            low, high = sorted((luminance(ink), luminance(ground)))
            assert high / low >= 2.9, (ink, ground)


@pytest.mark.parametrize("ascii_only", [False, True])
def test_emblems_differ_without_colour(ascii_only):
    canvas = Canvas(8, 1, ascii_only)
    assert canvas.put(0, 0, "".join(badge(index, canvas)[0] for index in range(8))) == 8
    assert len(set(canvas.rows[0])) == 8


def test_each_frame_is_one_write_that_leaves_every_cell_in_its_colours():
    terminal, chance, writes = pyte.Screen(30, 3), random.Random(0), []
    stream = SimpleNamespace(write=writes.append, flush=lambda: None, encoding="utf-8")
    display = Display(Vt100_Output(stream, lambda: Size(3, 30), "xterm"))
    display.enter()
    for _ in range(100):
        canvas = Canvas(30, 3, painted=True)
        for _ in range(4):
            style = chance.choice(["", palette.KEY, palette.CHOSEN, f"fg:{RED} bg:{BLUE}"])
            text = chance.choice(["Zoé", "♥", "א"])
            canvas.put(chance.randrange(30), chance.randrange(3), text, style)
        display.prepare(canvas, 24)
        display.flush()
        display.prepare(canvas, 24)
        display.flush()
        assert len(writes) == 1
        assert "\x1b[?2026h" in writes[0]
        assert writes[0].endswith("\x1b[?2026l")
        pyte.Stream(terminal).feed(writes.pop())
        for y, row in enumerate(canvas.rows):
            for x, (char, style) in enumerate(row):
                cell = terminal.buffer[y][x]
                look = f"{'bold ' if cell.bold else ''}fg:#{cell.fg} bg:#{cell.bg}"
                assert (cell.data, look) == (char, style)


def test_black_on_a_chip_of_sixteen_colours_is_never_bold():
    terminal, writes = pyte.Screen(4, 1), []
    stream = SimpleNamespace(write=writes.append, flush=lambda: None, encoding="utf-8")
    display, canvas = Display(Vt100_Output(stream, lambda: Size(1, 4), "xterm")), Canvas(4, 1)
    canvas.spans(0, 0, [("a", f"{palette.RAISED} bold"), ("b", palette.GOOD)], 4)
    display.prepare(canvas, 4)
    display.flush()
    pyte.Stream(terminal).feed("".join(writes))
    assert [terminal.buffer[0][x].bold for x in (0, 1)] == [False, True]
