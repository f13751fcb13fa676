"""What a player must be able to read from the table, all through real games."""

from itertools import product

import pytest

from kinapa.client.presenter.core.description import GamePage
from kinapa.client.tui.board.board import layout_of
from kinapa.client.tui.toolkit.canvas import Rect
from tests.support.gallery import play, scene
from tests.support.screen import sit, table
from tests.support.world import World


def text_in(canvas, area):
    rows = canvas.rows[area.y : area.bottom]
    return "\n".join("".join(char for char, _ in row[area.x : area.right]) for row in rows)


def each_scene(players):
    """The screen at every change of scene in one game."""
    last = ""
    for screen in play(players, seed=1):
        if (name := scene(screen)) not in ("", last):
            last = name
            yield screen


@pytest.mark.parametrize("players", [2, 3, 6, 8])
def test_each_object_keeps_its_place_and_its_letter_until_the_game_is_won(players):
    first, scenes = {}, set()
    for screen in each_scene(players):
        page = screen.page
        if page.result or (page.moment and page.moment.kind == "win"):
            continue
        scenes.add(scene(screen).removesuffix("-up").removesuffix("-down"))
        for screen.size, screen.depth in (((79, 24), 4), ((80, 24), 24), ((140, 40), 24)):
            canvas = screen.canvas
            places = first.setdefault(screen.size, layout_of(canvas.area, page).objects)
            letters = [text_in(canvas, place._replace(h=1)).strip() for place in places]
            assert letters == [thing.letter for thing in page.objects], canvas.text()
    assert {"count", "hands", "flip", "crown", "choose-objects", "turn_over"} <= scenes


def test_the_objects_of_a_small_terminal_stay_where_they_are_too():
    places = set()
    for screen in each_scene(4):
        screen.size = 60, 20
        if not screen.page.result:
            lines = screen.text.splitlines()
            places.add(tuple((line[1:2], line[9:10]) for line in lines[5:7]))
    assert places == {(("a", "b"), ("e", "f"))}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("players", [2, 8])
def test_each_seat_says_in_words_all_that_it_has(players, language):
    seen = set()
    for screen in each_scene(players):
        screen.presenter.texts.choose(language)
        screen.presenter.refresh()
        page = screen.page
        for screen.size, screen.depth in (((79, 24), 4), ((80, 24), 24)):
            canvas = screen.canvas
            for seat, place in zip(page.seats, layout_of(canvas.area, page).seats, strict=True):
                text = text_in(canvas, place.area)
                wanted = {
                    "crown": [seat.emperor],
                    "sheep": [seat.sheep],
                    "fox": [f"{seat.fox}×{seat.foxes}" if seat.foxes else ""],
                    "answer": ["" if seat.emperor or seat.guessed else seat.answer.upper()],
                    "pairs": [f"[{number}]" for number in seat.pairs],
                    "cards": [str(it.number) for it in seat.cards if it.kind and not seat.held],
                }
                seen |= {kind for kind, words in wanted.items() if any(words)}
                assert all(word in text for words in wanted.values() for word in words), text
    assert seen >= {"crown", "sheep", "answer", "pairs", "cards"}


def test_people_with_like_names_are_told_apart_at_their_seats_and_in_the_result():
    names = [f"Marie-Christine de {letter}u" for letter in "BCDFGHJK"]
    world = World(players=8, turn_time=0.1, window=0.5, pause=0.1)
    watcher, *_ = (sit(world, name) for name in names)
    assert isinstance(watcher.page, GamePage)
    places = layout_of(Rect(0, 0, 80, 24), watcher.page).seats
    titles = {text_in(watcher.canvas, place.area._replace(h=1))[2:] for place in places}
    assert len(titles) == 8
    watcher.wait_for("bluffs", within=600)
    sheet = text_in(watcher.canvas, layout_of(Rect(0, 0, 80, 24), watcher.page).middle)
    assert all(name[-2:] in sheet for name in names[1:]), sheet


@pytest.mark.parametrize(("playing", "size"), [*product([False, True], [(80, 24), (140, 40)])])
def test_page_up_scrolls_the_chat_while_its_line_is_open(playing, size):
    world = World(players=2 if playing else 0, turn_time=0)
    ana, bo = sit(world, "Ana", size), sit(world, "Bo")
    for number in range(30):
        bo.presenter.act(bo.presenter.description.say.submit.id, f"line {number}.")
        world.clock.advance(5)
    ana.press("/")
    assert "line 29." in ana.text and "line 0." not in ana.text and "PgUp" in ana.text
    ana.press(*["pageup"] * 29)
    assert "line 0." in ana.text and "line 29." not in ana.text and "PgDn" in ana.text
    ana.press("escape")
    assert "line 29." in ana.text


def test_whoever_stays_down_is_told_what_that_costs():
    _, (ana, bo, cy, _) = table()
    ana.press("7")
    assert "Only a raised hand can be crowned." in bo.text
    cy.tap(" ")
    bo.wait_for("You stayed down, so you cannot be crowned this turn.")
    assert "cannot be crowned" not in cy.words
