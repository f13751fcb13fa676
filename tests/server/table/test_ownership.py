"""The owner's options, code and controls, and what a restart keeps."""

from random import Random

import pytest

from kinapa.client.session import JoinDetails
from kinapa.protocol import messages
from kinapa.protocol.options import Options
from kinapa.server.services import Services
from kinapa.server.tables import Tables
from tests.support.clock import MachineClock
from tests.support.world import Client, World


class Laptop(World):
    def start_server(self, fingerprint="first", **flags):
        self.server_clock = MachineClock(self.clock, 0)
        services = Services(
            self.server_clock,
            self.chance,
            self.store,
            fingerprint=fingerprint,
            owner_secret="secret",
        )
        self.server = Tables(services, Options(**flags), flags)

    def host(self, name="Ana", secret="secret", **flags):
        options = Options(**flags) if flags else None
        client = Client(self, JoinDetails(name, options=options, flags=tuple(flags)))
        client.owner_secret = secret
        self.clients.append(client)
        client.connect()
        self.clock.advance(0.1)
        return client


def ask(client, request):
    client.session.send(request)
    client.world.settle()


def killed_in_a_game(**flags):
    world = Laptop()
    for client in (world.host(players=3, **flags), world.join("Bo"), world.join("Cy")):
        client.kill()
    world.kill_server()
    world.start_server()
    world.clock.advance(1)
    return world


def test_the_code_outlasts_an_empty_table_and_a_restart_and_guards_other_tables():
    world = Laptop()
    world.host(code="sesame").session.leave(keep_seat=False)
    world.settle()
    world.kill_server()
    world.start_server()
    assert world.join("Bo").refusals == world.join("Bo", table="attic").refusals == ["code_needed"]
    assert world.join("Bo", "attic", "sesame").session.roster.options.code == "sesame"
    assert world.host(secret="guess").refusals == ["code_needed"]
    assert world.host(bots=2).session.roster.options == Options(bots=2, code="sesame")


def test_the_owner_has_the_controls_and_cannot_be_removed_or_overruled():
    world = Laptop()
    world.host(code="sesame").session.leave(keep_seat=False)
    bo = world.join("Bo", code="sesame", options=Options(window=9))
    ask(bo, messages.Configure(Options()))
    assert bo.session.has_controls and world.options == Options(code="sesame")
    ana = world.host()
    assert ana.session.has_controls
    ana.kill()
    world.clock.advance(11)
    ask(bo, messages.Remove("Ana"))
    exactly = [refused.facts["exactly"] for refused in bo.received(messages.Refused)]
    assert exactly == ["code_is_hosts", "host_stays"]


def test_a_host_who_comes_back_alone_is_asked_and_no_bot_plays_meanwhile():
    world = killed_in_a_game()
    ana = world.host()
    world.clock.advance(300)
    assert ana.session.roster.alone and not world.moves
    ask(ana, messages.Abandon(True))
    assert ana.session.over.abandoned


def test_resuming_alone_rates_nobody_who_is_absent():
    world = killed_in_a_game(pause=0, window=0.01)
    ana = world.host().autoplay(Random(0))
    ask(ana, messages.Pause(False))
    world.clock.run_until(lambda: ana.session.over)
    assert not ana.session.over.abandoned and ana.session.over.about.bots == (1, 2)


@pytest.mark.parametrize("by", ["host", "serve"])
def test_other_flags_put_an_unfinished_game_away_and_the_same_ones_resume_it(by):
    for flags, resumed in (({"players": 3}, True), ({"party": True, "code": "sesame"}, False)):
        world = killed_in_a_game()
        if by == "serve":
            world.kill_server()
            world.start_server(**flags)
        else:
            world.host(**flags)
        assert (world.playing, world.options) == (resumed, Options(**flags))


def test_with_others_playing_the_code_applies_at_once_and_the_rest_from_the_next_game():
    world = Laptop()
    world.host(players=3, window=0.01, pause=0).kill()
    players = world.host(), world.join("Bo"), world.join("Cy")
    players[0].kill()
    ana = world.host(code="sesame", bots=2)
    assert world.playing and (world.options.code, world.options.bots) == ("sesame", 0)
    for client in (ana, *players[1:]):
        client.autoplay(Random(0))
    world.clock.run_until(lambda: not world.playing)
    assert world.options == Options(code="sesame", bots=2)


def test_the_code_alone_can_change_in_a_game():
    world = World(players=2)
    ana, _ = world.seat(2)
    ask(ana, messages.Configure(Options(players=2, code="plum", window=9)))
    ask(ana, messages.Configure(Options(players=2, code="plum")))
    assert ana.refusals == ["game_under_way"] and world.join("Cy").refusals == ["code_needed"]


def test_after_a_new_certificate_names_are_free_and_no_hand_goes_with_them():
    world = killed_in_a_game()
    world.kill_server()
    world.start_server(fingerprint="second")
    bo = world.join("Bo", secret=b"another")
    assert bo.session.welcome and not world.playing


@pytest.mark.parametrize("restarted", [False, True])
def test_a_paused_table_expires_after_a_week(restarted):
    world = Laptop()
    ana = world.join("Ana", "attic", options=Options(players=2, bots=1))
    ask(ana, messages.Pause(True))
    ana.kill()
    world.clock.advance(6 * 86_400)
    assert "attic" in world.server.by_name
    if restarted:
        world.kill_server()
    world.clock.advance(86_500)
    if restarted:
        world.start_server()
    assert list(world.server.by_name) == ["main"]
