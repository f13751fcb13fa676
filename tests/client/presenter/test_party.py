"""A party's clock, its pause and its schedule, as everybody sees them."""

import pytest
from msgspec.structs import replace

from kinapa.client.presenter.core.description import ScoresPage
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.scores import scores_page
from kinapa.client.texts import Texts
from kinapa.protocol.messages import Totals
from tests.support.person import at_table
from tests.support.world import World


def party(people=5, looking=2, **options):
    """Only the first few look at their screens, since describing takes most of the time."""
    world = World(party=True, players=people, pause=0.2, window=0.05, **options)
    everybody = [at_table(world, f"P{number}") for number in range(people)]
    for person in everybody[looking:]:
        person.presenter.pause()
    return world, everybody


def play_until(world, done):
    for client in world.clients:
        client.autoplay(world.rng)
    world.clock.run_until(done)
    world.settle()


def match_of(person):
    return person.session.roster.match


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("when", ["in a round", "between rounds"])
def test_a_pause_stops_the_clock_and_the_next_round(when, restarted):
    world, (first, other, *_) = party(minutes=20, turn_time=0)
    if when == "between rounds":
        play_until(world, lambda: isinstance(first.page, ScoresPage))
        assert first.offer("pause").key == "p"
    left, deals = other.session.until(match_of(other).ends_at), world.deals
    first.do("pause", wait=300)
    title = other.sees.title
    if restarted:
        world.kill_server()
        world.start_server()
    world.clock.advance(1500)
    assert other.sees.title == title and "min left" in title and "paused" in other.words
    assert world.deals == deals
    first.do("resume")
    assert other.session.until(match_of(other).ends_at) == pytest.approx(left, abs=0.2)
    if when == "between rounds":
        world.clock.run_until(lambda: world.deals > deals, within=6)


def test_a_pause_stops_a_timed_matchs_clock_too():
    world = World(players=2, minutes=1, turn_time=0)
    ana, _ = at_table(world, "Ana"), at_table(world, "Bo")
    ana.do("pause", wait=600)
    ana.do("resume")
    assert ana.session.until(match_of(ana).ends_at) == pytest.approx(60, abs=0.5)


def test_final_now_and_more_time_each_do_what_they_say_and_all_see_it():
    world, (first, other, *_) = party(minutes=20, turn_time=0)
    ends_at = match_of(other).ends_at
    first.do("final_now")
    assert "P0 has called the final" in other.sees.notice.text
    first.do("more_time")
    assert "P0 has added five minutes" in other.sees.notice.text
    assert match_of(other).ends_at == ends_at + 300 and "final next" in other.sees.title
    assert "final_now" not in first.open_offers
    play_until(world, lambda: world.deals == 2)
    assert world.game.saved.final


def test_more_time_puts_off_a_final_that_the_clock_had_called():
    world, (first, *_) = party(minutes=0.05, turn_time=0)
    play_until(world, lambda: not world.playing)
    assert match_of(first).final
    first.do("more_time")
    assert not match_of(first).final


def test_more_time_does_not_make_rounds_seem_shorter():
    """After a round of seven minutes in ten, five more leave too little for another."""
    world, (first, *_) = party(minutes=10, turn_time=0)
    first.do("more_time", wait=420)
    play_until(world, lambda: not world.playing)
    assert match_of(first).final


def test_a_finished_tables_score_shows_before_the_round_is_over():
    world, everybody = party(people=9, turn_time=0)
    quick = world.games[0]
    for person in everybody:
        if person.session.deal.game == quick.saved.id:
            person.client.autoplay(world.rng)
    world.clock.run_until(lambda: not quick.running)
    world.clock.advance(5)
    assert not match_of(everybody[0]).scores
    assert sum(int(row.cells[1]) for row in everybody[0].page.scores.rows) == 1


def test_after_a_party_all_who_are_awaited_are_asked_and_named():
    world, everybody = party(people=8, rounds=1, turn_time=0)
    play_until(world, lambda: match_of(everybody[0]).champions)
    for person in everybody:
        person.presenter.resume()
    world.clock.advance(10)
    assert {person.page.prompt.text for person in everybody} == {"Another match?"}
    finalists = [p for p in everybody if p.session.me.name in world.game.saved.players]
    for person in finalists:
        person.do("ready")
    awaited = [person.session.me.name for person in everybody if person not in finalists]
    prompt = finalists[0].page.prompt.text
    assert len(awaited) == 4 and all(name in prompt for name in awaited)


def test_of_two_equal_liars_the_one_who_was_caught_less_has_the_award():
    _, (first, *_) = party()
    totals = Totals("P1", unseen=2, caught=1), Totals("P2", unseen=2)
    roster = first.session.roster
    first.session.roster = replace(roster, match=replace(roster.match, totals=totals))
    liar, caught = scores_page(Draft(""), first.session, Texts()).awards
    assert (liar.names, caught.names) == ("P2", "P1")
