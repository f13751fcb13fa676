"""Whom a client follows, and when it is offered the table."""

from typing import get_args

import pytest
from msgspec.structs import replace

from kinapa.client.session.follower import TRANSITIONS, FollowerState, Step
from kinapa.client.session.search import ports_for
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Handover, Lineage
from tests.support.laptop import Room
from tests.support.released import TODAY


def settled():
    room = Room([TODAY] * 3)
    room.clock.run_until(lambda: room.is_whole() and room.laptops[1].wins)
    return room, *room.laptops


def vanish(laptop):
    laptop.kill_client()
    laptop.kill_server()


def test_only_a_named_heir_with_this_table_at_a_later_epoch_is_followed_and_only_in_silence():
    room, ana, bo, cy = settled()
    listing, address = ana.table.listing(), Address(cy.host)
    later = replace(listing, lineage=Lineage(listing.lineage.id, 1))
    bo.follower.consider(cy.fingerprint, address, later)
    assert bo.follower.state is FollowerState.SEATED

    vanish(ana)
    room.clock.advance(1)
    bo.follower.consider("f" * 16, address, later)
    bo.follower.consider(cy.fingerprint, address, replace(later, lineage=Lineage("other", 1)))
    bo.follower.consider(cy.fingerprint, address, listing)
    assert bo.follower.state is FollowerState.SEARCHING
    bo.follower.consider(cy.fingerprint, address, later)
    assert bo.follower.state is FollowerState.FOLLOWING


def test_a_copy_that_lacks_games_is_followed_only_if_nobody_takes_over():
    room, ana, bo, cy = settled()
    listing = ana.table.listing()
    stale = replace(listing, lineage=Lineage(listing.lineage.id, 1), scored=listing.scored - 1)
    vanish(ana)
    for seconds, state in ((25, FollowerState.OFFERED), (6, FollowerState.FOLLOWING)):
        room.clock.advance(seconds)
        bo.follower.consider(cy.fingerprint, Address(cy.host), stale)
        assert bo.follower.state is state


def test_the_table_is_offered_after_ten_seconds_of_silence():
    room, ana, bo, _ = settled()
    ana.shut_lid(60)
    room.clock.advance(0.1)
    heard_at = bo.session.heard_at
    room.clock.run_until(lambda: bo.offered, within=11)
    assert 9.999 <= bo.clock.now() - heard_at < 10.1


@pytest.mark.parametrize("cut_off", ["the host", "the player"])
def test_somebody_who_reaches_nobody_is_told_so_with_the_offer(cut_off):
    room, ana, bo, _ = settled()
    room.split(ana if cut_off == "the host" else bo)
    room.clock.run_until(lambda: bo.offered, within=11)
    assert bo.follower.may_be_own_link == (cut_off == "the player")


@pytest.mark.parametrize("arrives", [True, False])
def test_an_agreement_to_host_outlasts_a_dropped_link(arrives):
    room, ana, bo, _ = settled()
    ana.hand_over("Bo")
    room.clock.run_until(lambda: bo.offered, within=1)
    bo.link.down.stalled, bo.link.up.stalled = True, not arrives
    bo.take_over()
    bo.session.disconnect()
    room.clock.run_until(lambda: room.is_whole() and room.serving == [bo], within=10)


def test_every_state_can_be_reached_and_left_and_every_step_is_used():
    assert set(TRANSITIONS) == set(FollowerState)
    reached = {to for state, steps in TRANSITIONS.items() for to in steps.values() if to != state}
    assert reached == set(FollowerState)
    assert {step for steps in TRANSITIONS.values() for step in steps} == set(get_args(Step))


def test_folders_on_one_loopback_keep_off_the_usual_port():
    one, other = (ports_for(digit * 64, None, loopback=True) for digit in "12")
    assert not {*one} & {*other, 7457}
    assert ports_for("1" * 64, None, loopback=False) == (7457, one[0])


def test_a_handover_from_a_server_that_takes_no_answer_to_one_is_ignored():
    _, _, bo, _ = settled()
    session = bo.session
    session.welcome = replace(session.welcome, features=())
    session.hear(replace(session.roster, handover=Handover("Bo", accepted=True)))
    assert not bo.offered and not session.ended
