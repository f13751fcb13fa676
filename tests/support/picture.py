"""Make the README's animation from a real game: `python -m tests.support.picture`.

It needs the font DejaVu Sans Mono. The game is played by keys, on the tests' fake clock.
"""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont
from prompt_toolkit.styles import Attrs, Style

from kinapa.client.presenter.core.description import GamePage
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.colours import channels, nearest_of_256, of_256
from kinapa.engine.bots import Normal
from kinapa.engine.legal import Question
from kinapa.engine.moves import Move, spell_move
from tests.support.screen import sit
from tests.support.world import World

TARGET = Path(__file__).parents[2] / "docs" / "game.gif"
SEED, SIZE, SECONDS, TICK = 1, (100, 34), 36, 0.1
CELL_W, CELL_H = 9, 18

Colour = tuple[int, ...]
DARK = {
    "ink": (220, 220, 220), "paper": (24, 24, 28), "ansiblack": (0, 0, 0),
    "ansired": (205, 60, 60), "ansigreen": (60, 190, 110), "ansiyellow": (230, 190, 60),
    "ansiblue": (50, 100, 200), "ansimagenta": (200, 110, 210), "ansicyan": (50, 185, 205),
    "ansiwhite": (255, 255, 255), "ansibrightblue": (90, 140, 240),
}  # fmt: skip
LIGHT = DARK | {"ink": (30, 30, 30), "paper": (250, 250, 246), "ansigreen": (20, 130, 60)}
for _theme in (DARK, LIGHT):
    _theme |= {"ansibrightred": (240, 110, 80), "ansibrightmagenta": (235, 120, 200)}
_SHADES = {"█": 1.0, "▓": 0.7, "▒": 0.45, "░": 0.2}
# Blocks, as terminals draw them: left, top, right and bottom, in eighths of a cell.
_BLOCKS = {
    **{chr(0x2581 + n): [(0, 7 - n, 8, 8)] for n in range(7)},
    **{chr(0x2589 + n): [(0, 0, 7 - n, 8)] for n in range(7)},
    "▀": [(0, 0, 8, 4)],
    "▐": [(4, 0, 8, 8)],
    "▔": [(0, 0, 8, 1)],
    "▕": [(7, 0, 8, 8)],
    **{
        char: [(n % 2 * 4, n // 2 * 4, n % 2 * 4 + 4, n // 2 * 4 + 4) for n in map(int, quarters)]
        for char, quarters in zip(
            "▖▗▘▙▚▛▜▝▞▟", ["2", "3", "0", "023", "03", "012", "013", "1", "12", "123"], strict=True
        )
    },
}


def paint(canvas: Canvas, theme: dict[str, Colour] | None = None, depth: int = 24) -> Image.Image:
    """At a `depth` of 8, as a terminal of 256 colours shows it."""
    theme = theme or (LIGHT if canvas.light else DARK)
    image = Image.new("RGB", (canvas.area.w * CELL_W, canvas.area.h * CELL_H), theme["paper"])

    def colour(name: str | None, default: str) -> Colour:
        if not name or name.startswith("ansi"):
            return theme.get(name or "", theme[default])
        return channels(f"#{name}") if depth > 8 else of_256(nearest_of_256(f"#{name}"))

    for row, cells in enumerate(canvas.rows):
        for column, (char, style) in enumerate(cells):
            look = _look(palette.on_light(style) if canvas.light else style)
            ink, paper = colour(look.color, "ink"), colour(look.bgcolor, "paper")
            ink = _blend(ink, paper, 0.55) if look.dim else ink
            ink, paper = (paper, ink) if look.reverse else (ink, paper)
            if char:
                image.paste(_tile(char, ink, paper, look.bold), (column * CELL_W, row * CELL_H))
    return image


@cache
def _look(style: str) -> Attrs:
    return Style([]).get_attrs_for_style_str(style)


@cache
def _tile(char: str, ink: Colour, paper: Colour, bold: bool) -> Image.Image:
    size = CELL_W * text_width.width(char), CELL_H
    tile = Image.new("RGB", size, _blend(ink, paper, _SHADES.get(char, 0)))
    for block in _BLOCKS.get(char, ()):
        tile.paste(ink, [n * side // 8 for n, side in zip(block, size * 2, strict=True)])
    if char not in _BLOCKS and char not in _SHADES:
        ImageDraw.Draw(tile).text((0, 0), char, ink, _font(bold and not "─" <= char <= "╿"))
    return tile


def film() -> Iterator[Canvas]:
    world = World(SEED, players=5, bots=4, turn_time=0)
    screen = sit(world, "Ana", SIZE)
    screen.depth = 24
    session, bot = screen.session, Normal(0, Random(SEED))
    for tick in range(round(SECONDS / TICK)):
        yield screen.canvas
        view, turn, count = session.position.view, screen.page.turn, session.count
        if tick % 15 == 0 and turn and session.until(session.position.ready_at) < 0:
            bot.see(view)
            screen.tap(_key_for(bot.move(view, session.legal), screen.page), gap=0)
        elif session.counting and -1.1 < session.until(count.start) < -1.1 + TICK:
            raised = bot.answer(view, Question(count.number, count.raised, count.seats))
            screen.tap("up" if raised else "down", gap=0)
        world.clock.advance(TICK)


def _key_for(move: Move, page: GamePage) -> str:
    choices = (thing.choice for thing in (*page.hand, *page.seats, *page.objects) if thing.choice)
    return next(choice.offer.key for choice in choices if choice.move == spell_move(move))


def _blend(ink: Colour, paper: Colour, share: float) -> Colour:
    return tuple(round(b + (a - b) * share) for a, b in zip(ink, paper, strict=True))


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 15)


def _palette(images: list[Image.Image]) -> Image.Image:
    """The commonest colours exactly, so that no surface is tinted, and a spread of the others."""
    sheet = Image.new("RGB", (images[0].width, len(images) * images[0].height))
    for place, image in enumerate(images):
        sheet.paste(image, (0, place * image.height))
    commonest = sorted(sheet.getcolors(1 << 24), reverse=True)[:127]
    colours = sheet.quantize(128, Image.Quantize.MAXCOVERAGE)
    colours.putpalette([n for _, colour in commonest for n in colour] + colours.getpalette()[:384])
    return colours


def main() -> None:
    stills = [list(run) for _, run in groupby(film(), key=lambda canvas: canvas.rows)]
    images = [paint(run[0]) for run in stills]
    colours = _palette(images[:: len(images) // 24])  # one for all frames keeps the file small
    first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
    durations = [round(1000 * TICK * len(run)) for run in stills]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
