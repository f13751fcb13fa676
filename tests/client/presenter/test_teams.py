"""What a person is shown of teams, from the lobby to the podium."""

from random import Random

import pytest

from kinapa.client.presenter.core.description import ScoresPage
from kinapa.client.presenter.game import results
from kinapa.engine.teams import team_of
from kinapa.protocol.options import OPTION_FEATURES
from tests.support.person import at_table
from tests.support.world import World

TEAMS = "Hearts", "Spades"


def table(seed=0, **options):
    world = World(seed, teams=True, window=0.2, pause=0.05, **options)
    people = [at_table(world, name) for name in ("Ana", "Bo", "Cy", "Di")]
    for person in people:
        person.client.autoplay(Random(seed))
    return world, people


def test_the_lobby_lists_the_readers_team_first_and_a_watcher_wears_neither_emblem():
    world, people = table()
    at_table(world, "Zoe", watch=True)
    for person in people:
        own, listed = person.session.me.team, person.page.people
        assert [it.team for it in listed] == [TEAMS[own]] * 2 + [TEAMS[1 - own]] * 2 + [""]
        assert [it.badge for it in listed[:4]] == [own, own, 1 - own, 1 - own]
        assert listed[4].badge > 1 and not person.page.rules_note


def test_a_newcomer_is_told_of_teams_once_and_the_game_waits():
    world = World(players=4, bots=3, teams=True)
    ana = at_table(world, "Ana", newcomer=True)
    world.clock.advance(10)
    assert ana.sees.dialog.title == "Teams" and not world.moves
    ana.do("go_on")
    assert ana.presenter.settings.chosen.knows_teams and "Hearts: " in ana.words


@pytest.mark.parametrize("seed", range(3))
def test_partners_win_together_on_the_result_and_the_podium(seed):
    world, people = table(seed, players=4, wins=1)
    world.clock.run_until(lambda: all(getattr(it.page, "result", None) for it in people))
    won = team_of(world.state.winner)
    for person in people:
        page, ours = person.page, team_of(person.session.you) == won
        # The next match's teams have been drawn by now, and must not show on this one's seats.
        assert [seat.badge for seat in page.seats] == [0, 1, 0, 1]
        assert [seat.tag.text for seat in page.seats].count("partner") == 1
        assert ("for your team!" if ours else f"for the {TEAMS[won]}.") in page.result.headline
        assert [(row.badge, row.cells[1]) for row in page.result.grid.rows] == [
            (team, str(int(team == won))) for team in (0, 0, 1, 1)
        ]
    world.clock.run_until(lambda: all(isinstance(it.page, ScoresPage) for it in people))
    for person in people:
        page, ours = person.page, team_of(person.session.you) == won
        assert (
            page.headline == ("Your team wins" if ours else f"The {TEAMS[won]} win") + " the match!"
        )
        assert [(it.large, it.name) for it in page.podium] == [
            ("1", TEAMS[won]),
            ("0", TEAMS[1 - won]),
        ]
        assert [row.badge for row in page.grid.rows] == [won, won, 1 - won, 1 - won]


def test_the_score_is_the_teams_and_so_is_the_advice(monkeypatch):
    world, (ana, *_) = table(players=4, wins=2)
    world.clock.run_until(lambda: getattr(ana.page, "result", None))
    won = team_of(world.state.winner)
    assert f"match point for {TEAMS[won]}" in ana.sees.title
    assert f"Score: Hearts {1 - won}, Spades {won}" in ana.words
    monkeypatch.setattr(results, "advice_lines", lambda *given: [f"teams: {given[-1]}"])
    ana.do("advice")
    assert "teams: True" in ana.words


def test_a_server_without_teams_does_not_offer_them_and_says_so_if_asked(monkeypatch):
    ana = at_table(World(), "Ana")
    monkeypatch.setattr(ana.session, "supports", lambda it: it != OPTION_FEATURES["teams"])
    ana.presenter.refresh()
    assert "teams" not in ana.open_offers and "change_teams" not in ana.open_offers
    ana.do("configure", text="teams on")
    assert ana.sees.notice and not ana.world.options.teams


def test_everybody_is_told_of_a_swap_with_the_new_teams():
    _, (ana, bo, *_) = table()
    before = bo.page.teams_spoken
    for step in ("change_teams", "swap_out", "swap_in"):
        ana.do(step)
    assert bo.sees.notice.text == f"Ana has changed the teams. {bo.page.teams_spoken}"
    assert bo.page.teams_spoken != before and ana.sees.notice.text == bo.sees.notice.text


@pytest.mark.parametrize(
    ("people", "steps"), [(1, [0, 1, 3, 5, 7]), (3, [1, 3, 5]), (4, [0, 2, 4])]
)
def test_each_step_of_the_bots_changes_how_many_there_are(people, steps):
    world = World(teams=True)
    ana, *_ = [at_table(world, name) for name in ("Ana", "Bo", "Cy", "Di")[:people]]
    for offer, counts in (("add_bot", steps), ("remove_bot", steps[::-1])):
        for count in counts:
            assert len(world.table.members.bots) == int(ana.offer("bots").value) == count
            assert bool(ana.offer(offer).closed) == (count == counts[-1])
            ana.do(offer)


def test_the_result_says_why_a_leaver_on_the_winning_team_has_no_win():
    said = set()
    for seed in range(6):
        world = World(seed, players=4, bots=2, teams=True, window=0.2, pause=0.05, turn_time=0.1)
        ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
        leavers_team = team_of(bo.session.you)
        bo.session.leave(keep_seat=False)
        world.clock.run_until(lambda ana=ana: getattr(ana.page, "result", None))
        said.add(told := "No win for Bo" in ana.words)
        assert told == (team_of(world.state.winner) == leavers_team)
    assert said == {True, False}
