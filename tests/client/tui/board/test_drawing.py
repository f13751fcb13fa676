"""The table's drawings, at every size and in each look."""

from itertools import combinations, product

import pytest

from kinapa.client.presenter.core.description import CardInfo, Text
from kinapa.client.presenter.game.pieces import object_columns
from kinapa.client.tui.board.cards import draw_card
from kinapa.client.tui.board.layout import lay_out
from kinapa.client.tui.toolkit import art, font
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from tests.support.gallery import play, scene

SIZES = [(79, 24), (80, 30), (100, 24), (116, 24), (120, 36), (160, 48), (90, 60), (250, 70)]


def cells(area):
    return set(product(range(area.x, area.right), range(area.y, area.bottom)))


@pytest.mark.parametrize("painted", [False, True])
@pytest.mark.parametrize("card", [CardInfo(), CardInfo("16s", 16, "kennel", "kennel", Text("new"))])
def test_a_card_of_any_size_stays_in_its_area(card, painted):
    blank = Canvas(30, 22, painted=painted).rows
    for w, h in product(range(3, 28), range(1, 20)):
        canvas, area = Canvas(30, 22, painted=painted), Rect(1, 1, w, h)
        draw_card(canvas, area, card)
        drawn = {(x, y) for x, y in cells(canvas.area) if canvas.rows[y][x] != blank[y][x]}
        assert drawn and drawn <= cells(area)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seats", range(4, 9))
def test_the_parts_of_the_table_fit_and_do_not_overlap(size, seats):
    for few, result in product({False, seats == 4}, (False, True)):
        columns = object_columns(2 * seats)
        layout = lay_out(*size, seats, columns, lesson=few, reserve=few, result=result)
        parts = [part for place in layout.seats for part in place if part]
        parts += [*layout.objects, layout.stage, layout.reserve, *layout[-4:]]
        assert all(cells(part) <= cells(Rect(0, 0, *size).inset(0, 1)) for part in parts)
        assert not any(a & b for a, b in combinations(map(cells, parts), 2))


@pytest.mark.parametrize("players", [2, 5, 8])
def test_no_moment_loses_its_words_at_any_size(players):
    seen = {""}
    for screen in play(players, seed=0):
        if (name := scene(screen)) in seen:
            continue
        seen.add(name)
        page = screen.page
        wanted = [page.count.question] if page.count else [page.prompt.text]
        wanted += [page.moment.headline, page.moment.aside] if page.moment else []
        for screen.size, screen.depth in product(SIZES, (4, 24)):
            text, lost = screen.text, []
            # Something that is travelling may pass over them.
            if not page.transfers:
                lost = [word for line in wanted for word in line.split() if word not in text]
            assert not lost, text
    assert {"hands", "verdict", "flip", "turn_over", "result"} <= seen


def test_a_name_is_large_without_its_accents_and_plain_in_another_script():
    assert art.large("Médor") == art.large("MEDOR") and "█" in art.large("Médor")[0]
    assert [line.strip() for line in art.large("Аня")] == ["", "", "Аня", "", ""]
    assert font.largest("Аня", 100, 100) == ()
