"""Records with the position that they must reach, or the move at which they must be refused."""

import json
from pathlib import Path

import pytest

from kinapa.engine.record import replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.view import open_view, spell
from kinapa.storage.records import read_record
from tests.support.games import last_state

CASES = {path.stem: path.read_bytes() for path in Path(__file__).with_name("cases").glob("*.json")}
REFUSALS = {
    "illegal-ask-unheld": "ask_unheld",
    "illegal-crown-down-seat": "crown_not_raised",
    "illegal-crown-dummy-self": "crown_needs_player",
    "illegal-crown-past-liar": "crown_liar_first",
    "illegal-crown-past-sheepless": "crown_sheepless_first",
    "illegal-draw-absent-card": "draw_absent",
    "illegal-draw-from-raised": "draw_not_down",
    "illegal-emperor-raises": "emperor_raises",
    "illegal-flip-again": "awaiting_crown",
    "illegal-flip-covered": "flip_covered",
    "illegal-fox-raises": "fox_raises",
    "illegal-give-back": "give_back",
    "illegal-move-after-win": "game_over",
    "illegal-skip-the-draw": "awaiting_draw",
}


@pytest.mark.parametrize("name", sorted(CASES.keys() - REFUSALS))
def test_a_legal_game_reaches_its_last_view(name):
    view = spell(open_view(last_state(read_record(CASES[name]))))
    del view["events"]
    assert view == json.loads(CASES[name])["last_view"]


@pytest.mark.parametrize("name", REFUSALS)
def test_an_illegal_game_is_played_up_to_its_illegal_move(name):
    states = []
    with pytest.raises(Refusal) as refused:
        states.extend(replay(read_record(CASES[name])))
    assert refused.value.code == REFUSALS[name]
    assert refused.value.facts["move"] == len(states) == json.loads(CASES[name])["illegal_move"]
