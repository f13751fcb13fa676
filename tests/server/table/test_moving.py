"""A table that moves, and two copies of one that meet."""

import pytest

from kinapa.protocol import messages
from kinapa.server.table.moving.forwarding import SURE_FOR
from tests.support.laptop import Room
from tests.support.released import NO_HISTORY, TODAY, has_history

with_release = pytest.mark.skipif(not has_history(), reason=NO_HISTORY)
RELEASED = pytest.param("1.1", marks=with_release)


def playing_room(releases, **options):
    room = Room(releases, **options)
    room.clock.run_until(lambda: room.is_whole() and room.laptops[-1].session.roster.playing)
    room.clock.advance(0.2)
    return room, *room.laptops


def take_over(room, heir):
    room.clock.run_until(lambda: heir.offered, within=15)
    heir.take_over()
    room.clock.run_until(lambda: heir.present and heir.is_seated, within=2)


def pass_on(room, host, heir, leaving=False):
    host.hand_over(heir.name, leaving=leaving)
    take_over(room, heir)
    room.clock.advance(3)


def games_played(laptop):
    return {score.name: score.games for score in laptop.session.roster.match.scores}


@pytest.mark.parametrize("host", [TODAY, RELEASED])
@pytest.mark.parametrize("stray", [TODAY, RELEASED])
def test_the_room_keeps_its_score_when_one_player_has_taken_the_table_over(host, stray):
    room, ana, _, cy, _ = playing_room([host, TODAY, stray, TODAY])
    room.clock.run_until(lambda: ana.wins == 1)
    room.split(cy)
    take_over(room, cy)
    room.clock.run_until(lambda: ana.wins == 3)
    room.heal()
    room.clock.run_until(room.is_whole, within=10)
    # Between two copies of release 1.1, the higher epoch still wins.
    assert (room.serving == [ana] and cy.wins >= 3) != (host == stray == "1.1")


@pytest.mark.parametrize("host", [TODAY, RELEASED])
@pytest.mark.parametrize("mishap", ["split", "lid", "restart"])
def test_a_host_who_comes_back_alone_joins_the_room(host, mishap):
    room, ana, bo, *_ = playing_room([host, TODAY, TODAY, TODAY])
    if mishap == "split":
        room.split(ana)
        room.clock.call_later(60, room.heal)
    elif mishap == "lid":
        ana.shut_lid(60)
    else:
        ana.kill_client()
        ana.kill_server()
        room.clock.call_later(60, lambda: ana.start_client(ana))
    take_over(room, bo)
    room.clock.run_until(room.is_whole, within=60)
    assert room.serving == [bo] and ana.wins


def test_between_equal_halves_the_one_with_more_games_wins():
    room, ana, bo, cy, di = playing_room([TODAY] * 4)
    room.split(cy, di)
    cy.plays = di.plays = False
    take_over(room, cy)
    room.clock.run_until(lambda: bo.wins == 3)
    assert (ana.present, cy.present, cy.wins < 3) == (2, 2, True)
    room.heal()
    room.clock.run_until(room.is_whole, within=10)
    assert room.serving == [ana]


def test_a_room_whose_server_has_just_restarted_does_not_give_way():
    room, ana, _, cy, _ = playing_room([TODAY] * 4)
    room.split(cy)
    take_over(room, cy)
    room.clock.run_until(lambda: ana.wins == 2)
    ana.kill_server()
    room.heal()
    room.clock.run_until(room.is_whole, within=10)
    assert room.serving == [ana] and cy.wins >= 2


def test_an_heirs_own_stale_copy_does_not_replace_the_table_that_they_are_handed():
    room, ana, _, cy, _ = playing_room([TODAY] * 4)
    room.split(cy)
    take_over(room, cy)
    cy.kill_client()
    cy.kill_server()
    room.heal()
    cy.start_client(ana)
    room.clock.run_until(lambda: cy.is_seated and cy.wins == 2)
    pass_on(room, ana, cy)
    assert room.is_whole() and ana.wins >= 2


@pytest.mark.parametrize(
    ("host", "heir"),
    [
        (TODAY, TODAY),
        *(pytest.param(*pair, marks=with_release) for pair in [("1.1", TODAY), (TODAY, "1.1")]),
    ],
)
def test_a_round_that_a_move_cuts_short_counts_for_none_of_its_tables(host, heir):
    room, ana, bo, *others = playing_room([host, heir, *[TODAY] * 7], party=True)
    watching = others[0]

    def one_table_has_won(round_):
        roster = watching.session.roster
        return roster.match.round == round_ and sum(2 in game.pairs for game in roster.games) == 1

    room.clock.run_until(lambda: one_table_has_won(2))
    for laptop in room.laptops:
        laptop.plays = False
    pass_on(room, ana, bo)
    assert set(games_played(watching).values()) == {1}
    for laptop in room.laptops:
        laptop.plays = True
    room.clock.run_until(lambda: watching.session.roster.match.round == 3)
    assert room.serving == [bo] and set(games_played(watching).values()) == {2}


def test_who_has_met_whom_and_who_was_removed_move_with_a_party():
    room, ana, bo, cy, *_ = playing_room([TODAY] * 10, party=True, minutes=30)
    room.clock.run_until(lambda: ana.session.roster.match.round == 2)
    for request in (messages.Remove("Cy"), messages.Reschedule(False), messages.Pause(True)):
        ana.session.send(request)
    room.clock.advance(0.1)
    met, left = ana.table.state.match.tables, ana.session.roster.match.time_left
    pass_on(room, ana, bo)
    assert len(met) == 2 and bo.table.state.match.tables == met
    assert bo.session.roster.match.time_left == pytest.approx(left) and left > 30 * 60
    cy.start_client(bo)
    room.clock.advance(1)
    assert cy.session.cause.code == "removed"


def test_a_timed_match_keeps_its_time_through_a_handover():
    room, ana, bo, _ = playing_room([TODAY] * 3, minutes=10, turn_time=0)
    for laptop in room.laptops:
        laptop.plays = False
    room.clock.advance(100)
    ends = room.clock.now() + bo.session.until(bo.session.roster.match.ends_at)
    pass_on(room, ana, bo)
    left = bo.session.until(bo.session.roster.match.ends_at)
    assert room.clock.now() + left == pytest.approx(ends, abs=0.5)


@pytest.mark.parametrize("ends_by", ["their return", "the first player"])
def test_a_table_that_was_taken_over_waits_for_those_who_were_seated(ends_by):
    room, ana, bo, phone = playing_room([TODAY] * 3, bots=1)
    phone.shut_lid(120)
    ana.kill_client()
    ana.kill_server()
    take_over(room, bo)
    room.clock.advance(100)
    roster = bo.session.roster
    assert (roster.playing, roster.hold, roster.returning) == (False, "returning", ("Cy",))
    if ends_by == "the first player":
        bo.session.send(messages.Start(now=True))
    room.clock.run_until(lambda: bo.session.deal, within=30)
    assert ("Cy" in bo.session.deal.players) == (ends_by == "their return")


@pytest.mark.parametrize("restarted", [False, True])
def test_a_new_process_is_sent_on_even_after_a_second_move_and_needs_no_code(restarted):
    room, ana, bo, cy, di = playing_room([TODAY] * 4)
    pass_on(room, ana, bo)
    pass_on(room, bo, cy)
    bo.kill_server()
    if restarted:
        ana.kill_server()
        ana.start_server()
    room.clock.advance(60)
    di.kill_client()
    di.start_client(ana, code="")
    room.clock.run_until(lambda: di.is_seated, within=1)
    assert di.link.to is cy and di.wins


@with_release
def test_an_old_host_sends_people_on_all_the_while_that_a_copy_gives_way_to_a_lower_epoch():
    room, ana, bo, cy, *_ = playing_room([TODAY, "1.1", TODAY, TODAY])
    pass_on(room, ana, bo)
    room.split(cy)
    take_over(room, cy)
    room.heal()
    for _ in range(60):
        room.clock.advance(0.5)
        assert ana.server._forwarder.is_sure
    assert room.serving == [bo] and ana.table.state.forwarding.moved.heir.name == "Bo"


def test_a_copy_opened_by_a_client_that_was_started_again_still_finds_the_room():
    room, ana, bo, *_ = playing_room([TODAY] * 4)
    ana.kill_client()
    room.split(ana)
    take_over(room, bo)
    ana.start_client(ana)
    room.clock.advance(2)
    room.heal()
    room.clock.run_until(lambda: not ana.hosting)
    room.split(ana)
    take_over(room, ana)
    room.heal()
    room.clock.run_until(room.is_whole, within=15)
    assert room.serving == [bo]


def test_a_stranger_is_sent_on_without_the_code():
    room, ana, bo, cy = playing_room([TODAY] * 3)
    pass_on(room, ana, bo)
    cy.kill_client()
    cy.name = "Zoe"
    cy.start_client(ana, code="")
    room.clock.advance(1)
    assert cy.link.to is bo and cy.session.cause.code == "code_needed"


@with_release
@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_a_released_client_that_is_started_again_is_told_the_way(release):
    room, ana, bo, cy = playing_room([TODAY, TODAY, release])
    cy.kill_client()
    pass_on(room, ana, bo)
    cy.start_client(ana)
    room.clock.advance(1)
    assert cy.session.cause.facts["text"].endswith(f"kinapa join {bo.host}")


def test_a_host_who_passed_the_table_on_can_host_another():
    room, ana, bo, _ = playing_room([TODAY] * 3)
    pass_on(room, ana, bo, leaving=True)
    ana.start_client(ana)
    room.clock.advance(1)
    assert ana.is_seated and ana.link.to is ana and not ana.session.roster.deals


def test_a_host_who_never_heard_of_the_move_is_sent_on_once():
    room, ana, bo, _ = playing_room([TODAY] * 3)
    room.split(ana)
    ana.kill_client()
    take_over(room, bo)
    room.clock.advance(3)
    room.heal()
    room.clock.advance(10)
    for host in (bo, ana):
        ana.start_client(ana)
        room.clock.advance(1)
        assert ana.is_seated and ana.link.to is host
        ana.kill_client()


def test_a_table_that_has_gone_is_not_listed_and_nobody_is_sent_to_it():
    room, ana, bo, cy = playing_room([TODAY] * 3)
    pass_on(room, ana, bo, leaving=True)
    assert (len(ana.server.listings()), len(bo.server.listings())) == (0, 1)
    for laptop in (cy, bo):
        laptop.session.leave(keep_seat=False)
    room.clock.advance(SURE_FOR + 1)
    assert not ana.server.listings() and not bo.server.listings()
    cy.start_client(ana)
    room.clock.advance(1)
    assert cy.is_seated and cy.link.to is ana
