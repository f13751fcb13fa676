"""Whom a client follows, and when it is offered the table."""

from msgspec.structs import replace

from kinapa.client.session.follower import ports_for
from kinapa.protocol.messages import Lineage
from tests.support.moving_simulation import MovingSimulation


def settled():
    world = MovingSimulation(0)
    world.clock.advance(10)
    return world, *world.laptops[:3]


def test_only_a_named_heir_with_this_table_at_a_later_epoch_is_followed_and_only_in_silence():
    world, ana, bo, cy = settled()
    listing = ana.table.listing()
    later = replace(listing, lineage=Lineage(listing.lineage.id, 1))
    bo.follower.consider(cy.fingerprint, cy.address, later)
    assert not bo.session.moving

    ana.clock.dead = True
    ana.kill_server()
    world.clock.advance(1)
    bo.follower.consider("f" * 16, cy.address, later)
    bo.follower.consider(cy.fingerprint, cy.address, replace(later, lineage=Lineage("other", 1)))
    bo.follower.consider(cy.fingerprint, cy.address, listing)
    assert not bo.session.moving
    bo.follower.consider(cy.fingerprint, cy.address, later)
    assert bo.session.moving


def test_the_table_is_offered_after_ten_seconds_of_silence():
    world, ana, bo, _ = settled()
    ana.server_clock.sleep(60)
    world.clock.advance(0.1)
    heard_at = bo.session.heard_at
    ana.clock.sleep(60)
    world.clock.run_until(lambda: bo.session.table_offered, within=11)
    assert 9.999 <= bo.clock.now() - heard_at < 10.1


def test_folders_on_one_loopback_keep_off_the_usual_port():
    one, other = (ports_for(digit * 64, None, loopback=True) for digit in "12")
    assert not {*one} & {*other, 7457}
    assert ports_for("1" * 64, None, loopback=False) == (7457, one[0])
