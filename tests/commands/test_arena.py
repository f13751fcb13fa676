"""Somebody's own bot, in the arena and at a real table."""

import json
from pathlib import Path

import pytest

from kinapa.cli import main
from kinapa.client.arena.loader import load_bot
from kinapa.client.arena.tournament import interval
from kinapa.engine.refusal import Refusal
from tests.support.processes import QUICK

EXAMPLE = Path(__file__).parents[2] / "examples" / "mybot.py"
TEMPLATE = """import os
from kinapa.bot import *
class Mine(Bot):
    def answer(self, view, question):
        {answer}
    def move(self, view, legal):
        {move}
"""


@pytest.fixture
def bot(tmp_path):
    def bot(answer="return question.seats", move="return self.rng.choice(legal)"):
        path = tmp_path / "mine.py"
        path.write_text(TEMPLATE.format(answer=answer, move=move))
        return path

    return bot


@pytest.fixture
def arena(capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "1")  # which the arena changes, and this puts back

    def arena(*arguments):
        status = main(["arena", *map(str, arguments), "--json", "--data-dir", str(tmp_path)])
        out, err = capfd.readouterr()
        return status, out and json.loads(out), err

    return arena


def test_a_seed_gives_the_same_results_on_any_number_of_cores(arena, monkeypatch):
    arguments = EXAMPLE, "normal", "easy", "--games", 30, "--seed", 5
    status, results, err = arena(*arguments)
    assert (status, err, results["fouls"]) == (0, "", [0, 0, 0])
    assert sum(results["wins"]) == results["games"] == 30 and results["wins"][0]
    monkeypatch.setattr("kinapa.client.arena.tournament._cores", lambda: 1)
    assert arena(*arguments)[1] == results


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("print('hi'); 1 / 0", "mine.py:5 raised ZeroDivisionError: division by zero, in answer()"),
        ("return [99]", "returned [99] from answer()"),
        ("while True: pass", "took more than 1 s in answer()"),
        ("os._exit(3)", "ended its process in answer()"),
    ],
)
def test_a_foul_loses_the_game_and_says_where(arena, bot, answer, told):
    status, results, err = arena(bot(answer, move="return None"), "easy", "--games", 2, "--seed", 1)
    assert (status, results["wins"], results["fouls"]) == (0, [0, 2], [2, 0])
    assert told in err and "Traceback" not in err


def test_a_file_that_cannot_be_loaded_stops_the_arena(arena, bot):
    status, results, err = arena(bot("return ("), "easy")
    assert (status, results) == (1, "")
    assert "mine.py:5 cannot be loaded: SyntaxError" in err


@pytest.mark.parametrize("arguments", [["easy"], ["easy", "genius"], ["easy", "easy", "--dummy"]])
def test_an_impossible_table_is_bad_usage(arena, arguments):
    assert arena(*arguments)[:2] == (2, "")


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("x = 1", "bot_classes"),
        ("from kinapa.bot import Bot\nclass A(Bot): pass", "bot_incomplete"),
        ("raise SystemExit", "bot_unloadable"),
    ],
)
def test_a_file_without_a_whole_bot_is_refused(tmp_path, source, code):
    (tmp_path / "a.py").write_text(source)
    with pytest.raises(Refusal, match=code):
        load_bot(tmp_path / "a.py")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_loads(tmp_path, encoding):
    (tmp_path / "a.py").write_text(EXAMPLE.read_text(), encoding, newline="\r\n")
    assert load_bot(tmp_path / "a.py").__name__ == "MyBot"


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_bot_plays_at_a_real_table_and_a_foul_gives_up_its_seat(programs, bot):
    server = programs.serve("--players", 4, "--bots", 3, *QUICK)
    good = programs.run("join", server.address, "--bot", EXAMPLE, "--games", 2)
    assert (good.wait(), good.errors) == (0, [])
    assert sum("wins the game" in line for line in good.lines) == 2
    bad = programs.run("join", server.address, "--bot", bot("while True: pass", "return 7"))
    [sentence] = bad.errors
    assert bad.wait() == 1 and ("in answer() at move" in sentence or "returned 7" in sentence)


def test_a_bot_knows_its_partner_at_a_real_table(programs, bot):
    server = programs.serve("--players", 4, "--bots", 3, "--teams", *QUICK)
    answer = "assert self.partners == ((self.player + 2) % 4,); return question.seats"
    path = bot(answer, "return self.rng.choice(legal)")
    played = programs.run("join", server.address, "--bot", path, "--games", 1)
    assert (played.wait(), played.errors) == (0, [])


def test_a_level_plays_at_a_real_table_and_a_misspelt_one_is_named(programs):
    server = programs.serve("--players", 4, "--bots", 3, *QUICK)
    bot = programs.run("join", server.address, "--bot", "normal", "--games", 1)
    assert (bot.wait(), bot.errors) == (0, [])
    assert bot.lines[0] == "normal is at the table.\n" and "wins the game" in bot.lines[-1]
    misspelt = programs.run("join", server.address, "--bot", "norml")
    assert misspelt.wait() == 2 and "neither a level" in misspelt.errors[0]


def test_each_of_a_team_has_its_wins_and_knows_its_partners_from_the_start(arena, tmp_path):
    path = tmp_path / "partner.py"
    path.write_text(
        TEMPLATE.format(answer="return question.seats", move="return self.rng.choice(legal)")
        + "    def __init__(self, player, rng):\n"
        + "        assert self.partners == ((player + 2) % 4,)\n"
        + "        super().__init__(player, rng)\n"
    )
    status, results, err = arena(
        path, "easy", "normal", "easy", "--teams", "--games", 20, "--seed", 1
    )
    ours, theirs, partner, other = results["wins"]
    assert (status, err, ours + theirs) == (0, "", 20)
    assert (ours, theirs) == (partner, other) and ours and theirs


def test_a_foul_loses_the_game_for_the_whole_team(arena, bot):
    entrants = bot("return [99]", "return None"), "easy", "normal", "easy"
    _, results, _ = arena(*entrants, "--teams", "--games", 4, "--seed", 1)
    assert (results["wins"], results["fouls"]) == ([0, 4, 0, 4], [4, 0, 0, 0])


@pytest.mark.parametrize(
    ("arguments", "told"), [(["easy"] * 5, "4, 6 or 8"), (["easy"] * 4 + ["--dummy"], "the dummy")]
)
def test_what_teams_cannot_be_combined_with_is_named(arena, arguments, told):
    status, _, err = arena(*arguments, "--teams")
    assert status == 2 and told in err
