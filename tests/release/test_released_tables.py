"""Each release's `server.db`, opened by our server and seen as the release's clients see it."""

from contextlib import ExitStack, closing
from functools import partial
from random import Random

import pytest

from tests.release import ours
from tests.release.connection import ReleasedConnection
from tests.release.recordings import (
    RecordedProbe,
    address_of,
    contains,
    keys_of,
    releases_with,
)

RELEASES = releases_with("tables")
each_release = pytest.mark.parametrize("release", RELEASES)


class Restarted:
    """Our server on a release's file. `roster` and `people` have what that release last said."""

    def __init__(self, release, name, store):
        told = release.load(f"tables/{name}.json")
        self.release, self.people = release, told["people"]
        self.roster = release.decoder.report(told["roster"])
        self.clock = ours.FakeClock()
        self.clock.epoch += 3600
        self.probe = RecordedProbe(self.clock)
        keys = keys_of(told["server"])
        self._accept = ours.server(
            self.clock, Random(0), {}, ours.archive_of([]), store, probe=self.probe, **keys
        )

    def join(self, name, **changes):
        """Say this person's last hello again. Its options are left out, to show the file's."""
        hello = self.people[name]["hello"] | {"options": None} | changes
        accept = partial(self._accept, host=address_of(name))
        connection = ReleasedConnection(self.release, self.clock, accept)
        connection.send(hello)
        self.clock.advance(0.01)
        return connection


@pytest.fixture
def restart(release, tmp_path):
    def restart(name):
        path = release.unpack(f"tables/{name}.db.gz", tmp_path / "server.db")
        return Restarted(release, name, stores.enter_context(closing(ours.Store(path))))

    with ExitStack() as stores:
        yield restart


def lasting(roster):
    """The parts of a roster that a restart must keep."""
    fields = {key: roster[key] for key in ("options", "round", "playing", "paused_by", "lineage")}
    if roster["games"]:  # a party may hold its scores back until the round is over
        return fields
    return fields | {key: roster["match"][key] for key in ("scores", "totals", "champions")}


def person(connection, name):
    return next(each for each in connection.last["roster"]["people"] if each["name"] == name)


def games_played(connection):
    return {name: games for name, _, games, _ in connection.last["roster"]["match"]["scores"]}


def play_on(server, connections, until):
    """Have everybody move at random and never raise, until the condition holds."""
    chance, answered = Random(0), set()

    def act():
        for connection in connections:
            deal, position = connection.last.get("deal"), connection.last.get("position")
            if position and position["legal"] and (deal["game"], position["step"]) not in answered:
                answered.add((deal["game"], position["step"]))
                move = chance.choice(position["legal"])
                connection.send(
                    {"type": "play", "game": deal["game"], "step": position["step"], "move": move}
                )
        return until()

    server.clock.run_until(act)


@each_release
@pytest.mark.parametrize("name", ["owned", "party_in_round", "party_between_rounds", "inherited"])
def test_a_table_is_as_it_was(restart, name):
    server = restart(name)
    first = server.join(server.roster["host"])
    assert lasting(first.last["roster"]) == lasting(server.roster)
    assert first.last["roster"]["host"] == server.roster["host"]


@each_release
@pytest.mark.parametrize("name", ["owned", "party_in_round"])
def test_everybody_has_their_seat_and_their_cards(restart, release, name):
    server = restart(name)
    running = {who: told for who, told in server.people.items() if "position" in told}
    assert len(running) >= 3
    for who, told in running.items():
        back = server.join(who)
        assert back.last["deal"] == release.decoder.report(told["deal"])
        position = release.decoder.report(told["position"])
        assert contains(back.last["position"], {key: position[key] for key in ("step", "view")})


@each_release
def test_those_who_went_stay_gone_and_a_seat_needs_its_token(restart):
    server = restart("owned")
    ana = server.join("Ana")
    assert ana.last["roster"]["owned_code"]
    assert ana.last["league"]["name"] == "Midi"
    assert contains(person(ana, "Bo"), {"away": True, "stood_in": False})
    assert person(ana, "Cy")["stood_in"] and person(ana, "Di")["stood_in"]
    assert server.join("Di").last["goodbye"]["code"] == "removed"
    assert server.join("Bo", token="x" * 16).last["goodbye"]["code"] == "name_taken"
    assert server.join("Cy").last["deal"]["you"] == 2


@each_release
def test_a_game_is_played_out_with_its_guesses_and_its_league(restart):
    server = restart("owned")
    ana, bo = server.join("Ana"), server.join("Bo")
    ana.send({"type": "pause", "paused": False})
    play_on(server, [ana, bo], until=lambda: "over" in ana.last)
    server.clock.advance(0.1)
    over = ana.last["over"]
    assert (over["abandoned"], over["about"]["league"]) == (False, "Midi")
    assert 2 in over["about"]["left"]
    assert ana.last["guessed"]["guessers"] == {"Zoé": [2, 3]}
    assert games_played(ana)["Ana"] == 2


@each_release
@pytest.mark.parametrize("name", ["party_in_round", "party_between_rounds"])
def test_a_party_counts_its_first_round_once_and_deals_the_second(restart, name):
    server = restart(name)
    ana, *_ = everybody = [server.join(who) for who in server.people]
    play_on(server, everybody, until=lambda: ana.last["roster"]["round"] == 2)
    roster = ana.last["roster"]
    assert games_played(ana) == dict.fromkeys(server.people, 1)
    assert contains(roster["match"], {"round": 2, "final": False})
    assert sorted(who for _, players, _ in roster["games"] for who in players) == [*server.people]


@each_release
def test_a_table_that_has_moved_sends_its_people_on(restart, release):
    server = restart("moved")
    back = server.join("Cy", was_at=server.roster["lineage"][0])
    assert back.last["moved"] == release.decoder.report(server.people["Ana"]["moved"])
    assert "welcome" not in back.last


@each_release
def test_an_inherited_place_goes_to_whoever_first_has_its_name(restart):
    server = restart("inherited")
    server.join("Bo")
    cy = server.join("Cy", token="a token for this server")
    assert games_played(cy)["Cy"] == 1
    assert [each["name"] for each in cy.last["roster"]["people"]] == ["Ana", "Bo", "Cy", "Di"]
    for name in ("Bo", "Cy"):
        assert server.join(name, token="x" * 16, owner="").last["goodbye"]["code"] == "name_taken"


@each_release
def test_an_inherited_table_gives_way_to_a_later_and_fuller_copy(restart):
    server = restart("inherited")
    bo = server.join("Bo")
    table, epoch = server.roster["lineage"]
    listing = {"table": "main", "first": "Cy", "people": 3, "bots": 0, "playing": True}
    listing |= {"locked": False, "lineage": [table, epoch + 1]}
    server.probe.find("Cy", {"type": "tables", "tables": [listing]})
    server.clock.run_until(lambda: "moved" in bo.last, within=30)
    assert contains(bo.last["moved"], {"heir": {"name": "Cy"}, "lineage": [table, epoch + 1]})


@each_release
def test_a_released_client_leaves_alone_the_options_that_it_does_not_know(release):
    known = {field[0] for field in release.load("wire.json")["Options"]["fields"]}
    later = {
        name: not default for name, default in ours.option_defaults().items() if name not in known
    }
    clock, store = ours.FakeClock(), ours.Store(None)
    accept = ours.server(clock, Random(0), later, ours.archive_of([]), store)
    ana = ReleasedConnection(release, clock, accept)
    ana.send({"type": "hello", "version": 1, "name": "Ana", "token": "x" * 16, "options": {}})
    ana.send({"type": "configure", "options": {"bots": 2}})
    clock.advance(0.1)
    assert later and contains(ours.stored_options(store), later | {"bots": 2})
