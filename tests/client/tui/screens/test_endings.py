"""A game's result, who lied and the podium, in every look."""

import pytest
from msgspec.structs import replace

from kinapa.client.presenter.core.description import (
    Award,
    Description,
    Dialog,
    Grid,
    Offer,
    PodiumPlace,
    Row,
    ScoresPage,
    WaitingPage,
)
from kinapa.client.texts import Texts
from kinapa.client.tui.screens import drawing
from kinapa.client.tui.screens.cursor import Cursor
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.menu import MenuCursor
from tests.support.screen import sit
from tests.support.world import World

LOOKS = pytest.mark.parametrize("look", [{}, {"painted": True}, {"ascii_only": True}], ids=str)
SIZES = pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)


def drawn(description, size, look, cursor=None):
    canvas = Canvas(*size, **look)
    drawing.draw(canvas, description, cursor or Cursor(), 0, Texts())
    assert {len(row) for row in canvas.rows} == {size[0]}
    return canvas.text()


def scores(people):
    rows = (Row((f"P{n}.", "1"), mine=n == people - 1, badge=n % 8) for n in range(people))
    grid = Grid(("", "wins"), tuple(rows), legend=(("wins", "games won"),))
    podium = (PodiumPlace(n + 1, f"Top{n}", n, f"{9 - n} wins") for n in range(min(3, people)))
    kinds = "liar", "caught", "memory", "guesser"
    awards = tuple(Award(kind, f"Best {kind}", "Bo", "by far") for kind in kinds)
    return Description(ScoresPage("It is over.", grid, tuple(podium), awards))


def lies():
    rows = (Row((f"T{n}.", "", ""), marks=("asked", "bluff")) for n in range(60))
    grid = Grid(("", "Ana", "Bo"), tuple(rows), legend=(("bluff", "got away"),), badges=(0, 1))
    dialog = Dialog("lies", "Who lied?", Offer("back", "back", "back"), grid=grid)
    return Description(WaitingPage(), dialog=dialog)


@pytest.fixture(scope="module")
def ended():
    world = World(1, players=8, bots=7, pause=0, turn_time=1, window=0.5)
    ana = sit(world, "Ana")
    ana.wait_for("who lied?", within=2000)
    description = ana.presenter.description
    result = replace(ana.page.result, best_bluff="A fine bluff.", bluff_cards=ana.page.hand)
    return replace(description, page=replace(ana.page, result=result))


@LOOKS
@SIZES
def test_the_result_of_eight_has_every_part(ended, size, look):
    text, result = drawn(ended, size, look), ended.page.result
    meanings = [meaning for _, meaning in result.grid.legend]
    for words in (result.headline, result.best_bluff, *meanings, *(n.text for n in result.lines)):
        assert words in text


@LOOKS
@SIZES
@pytest.mark.parametrize("people", [2, 9, 64])
def test_the_podium_the_awards_and_the_reader_all_show(people, size, look):
    text = drawn(scores(people), size, look)
    for words in ("Top0", "8 wins", "Best liar", "Best guesser", f"P{people - 1}.", "games won"):
        assert words in text


@LOOKS
@SIZES
def test_names_and_legend_stay_while_the_turns_scroll(size, look):
    text = drawn(lies(), size, look, Cursor({"lies": MenuCursor("", 99)}))
    assert "T59." in text and "T0." not in text and "Ana" in text and "got away" in text


@LOOKS
def test_no_size_is_too_small(ended, look):
    for description in (ended, scores(2), scores(64), lies()):
        for width in (1, 4, 12, 40, 79, 101):
            for height in (1, 3, 8, 22, 24, 40):
                drawn(description, (width, height), look)
