"""A guest's link, on the fake clock, against a real table."""

import pytest

from kinapa.client.session import Change
from kinapa.client.ssh.guest_link import GuestLink
from kinapa.protocol import messages
from tests.support.world import World


class FarGuest:
    def __init__(self, world, delay):
        self.session, self.stalled, self.gave_up = world.join("Ana").session, False, False
        clock, self.unanswered = self.session.clock, 0

        def probe():
            if self.stalled:
                self.unanswered += 1
            else:
                clock.call_later(2 * delay, self.link.hear_answer)

        def give_up():
            self.gave_up = True

        self.recoveries = []
        self.link = GuestLink(clock, probe, give_up, lambda: self.recoveries.append(1), 0.06)
        self.link.follow(self.session)
        self.session.relay(self.link.pass_ping, self.link.answers)
        self.session.listeners.append(self.link.hear)
        world.clock.advance(5)


def test_a_count_opens_early_and_closes_late_by_the_links_delay():
    world = World()
    guest = FarGuest(world, 0.12)
    session, told = guest.session, {}
    session.listeners.append(
        lambda news: isinstance(news, Change) and told.setdefault(news, session.server_now())
    )
    start = session.server_now() + 0.3
    fields = dict.fromkeys(messages.Count.__struct_fields__, ())
    session.hear(messages.Count(**fields | {"start": start, "length": 1.0}))
    world.clock.advance(2)
    assert told[Change.COUNT_OPENED] == pytest.approx(start - 0.06 - 0.12, abs=0.005)
    assert told[Change.COUNT_CLOSED] == pytest.approx(start + 1 + 0.12, abs=0.005)


def test_a_stalled_guest_is_kept_for_a_minute():
    world = World()
    guest = FarGuest(world, 0.01)
    assert guest.link.answers()
    guest.stalled = True
    world.clock.advance(58)
    assert not guest.link.answers() and not guest.gave_up
    world.clock.advance(4)
    assert guest.gave_up


def test_the_end_of_a_stall_is_announced_once():
    world = World()
    guest = FarGuest(world, 0.01)
    guest.stalled = True
    world.clock.advance(10)
    assert not guest.recoveries
    for _ in range(guest.unanswered):
        guest.link.hear_answer()
    assert len(guest.recoveries) == 1 and guest.link.answers()
