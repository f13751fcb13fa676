import msgpack
import pytest

from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.engine.moves import Flip
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.codec import encode
from kinapa.protocol.framing import frame
from kinapa.protocol.options import Options
from tests.support.world import Socket, World

VERSION = messages.VERSION


def ask(client, request):
    client.session.send(request)
    client.world.settle()


def seated(client):
    return [person.name for person in client.session.roster.people if person.seated]


def finished_game():
    world = World(players=4, bots=2, pause=0, window=0.05)
    ana, bo = (client.autoplay(world.rng) for client in world.seat(2))
    world.clock.run_until(lambda: ana.session.over and bo.session.over)
    world.settle()
    return world, ana, bo


@pytest.mark.parametrize(
    ("version", "named", "advice"),
    [
        ({"version": VERSION - 1}, [VERSION - 1, VERSION], "Upgrade your"),
        ({"version": VERSION + 1}, [VERSION + 1, VERSION], "host must upgrade"),
        ({}, [VERSION], "Upgrade your"),
        ({"version": True}, [VERSION], "Upgrade your"),
    ],
)
def test_a_hello_of_another_version_takes_no_seat(version, named, advice):
    world = World()
    socket = Socket(world)
    socket.send(frame(msgpack.packb({"type": "hello", "name": ["any", "shape"], **version})))
    (goodbye,) = socket.reports
    sentence = explain(Refusal(goodbye.code, **goodbye.facts), Texts())
    assert all(f"version {number}" in sentence for number in named)
    assert advice in sentence
    assert socket.closed
    assert world.table.members.people == []


def test_nothing_is_served_before_a_hello():
    socket = Socket(World())
    socket.send(encode(messages.Start()))
    assert socket.reports == [messages.Goodbye("no_hello", {})]
    assert socket.closed


def test_a_bad_message_from_a_seated_player_costs_them_nothing():
    world = World()
    (ana,) = world.seat(1)
    ana.up.write(frame(b"\xc1") + frame(msgpack.packb({"type": "cheat"})))
    ana.session.send(messages.Hello(VERSION, "Bo", "x" * 16))
    ask(ana, messages.Play("game", 0, Flip(0)))
    assert ana.refusals == ["not_msgpack", "unknown_message", "unexpected_message", "no_game"]
    assert seated(ana) == ["Ana"]
    assert not ana.session.ended


def test_only_the_first_player_has_the_controls():
    world = World()
    ana, bo = world.seat(2)
    for request in (messages.Configure(Options(bots=2)), messages.Remove("Ana"), messages.Start()):
        ask(bo, request)
    assert bo.refusals == 3 * ["not_first_player"]
    assert (world.options, world.playing) == (Options(), False)
    assert (ana.session.has_controls, bo.session.has_controls) == (True, False)
    ask(ana, messages.Start())
    assert bo.session.deal.players == ("Ana", "Bo")


def test_the_controls_pass_on_when_the_first_player_leaves():
    world = World()
    ana, bo = world.seat(2)
    ana.session.leave(keep_seat=False)
    world.settle()
    assert bo.session.has_controls
    assert seated(bo) == ["Bo"]


def test_bots_are_added_and_removed():
    (ana,) = World().seat(1)
    ask(ana, messages.Start())
    assert ana.refusals == ["too_few_players"]
    for bots in (7, 2):
        ask(ana, messages.Configure(Options(bots=bots)))
        assert [person.bot for person in ana.session.roster.people] == [False] + bots * [True]
    ask(ana, messages.Start())
    assert len(ana.session.deal.players) == 3
    assert ana.session.position.view.seats[3].player is None


def test_a_bot_gives_up_its_seat_or_its_name_to_a_person():
    world = World(bots=7)
    (ana,) = world.seat(1)
    name = seated(ana)[1]
    world.join(name)
    assert seated(ana)[:2] == ["Ana", name]
    assert len(set(seated(ana))) == len(ana.session.roster.people) == 8


def test_wrong_options_and_options_in_mid_game_change_nothing():
    world = World(bots=1)
    (ana,) = world.seat(1)
    for request in (
        messages.Configure(Options(bots=8)),
        messages.Start(),
        messages.Configure(Options(bots=3)),
        messages.Start(),
    ):
        ask(ana, request)
    assert ana.refusals == ["option_range", "game_under_way", "game_under_way"]
    assert (world.options, world.deals) == (Options(bots=1), 1)


def test_the_game_starts_by_itself_once_the_seats_are_taken():
    world = World(players=4, bots=2)
    ana = world.join("Ana")
    zoe = world.join("Zoe", watch=True)
    assert not ana.session.deal
    bo, cy = world.join("Bo"), world.join("Cy")
    assert [client.session.you for client in (ana, bo, zoe, cy)] == [0, 1, None, None]
    assert len(cy.session.position.view.seats) == 4


def test_tables_keep_to_themselves_and_close_when_empty():
    world = World(players=2)
    ana = world.join("Ana")
    others = [world.join("Bo", table="Attic"), world.join("Ana", table="attic ")]
    others[0].session.say("psst")
    world.settle()
    assert others[1].session.deal.players == ("Bo", "Ana")
    assert [(line.name, line.text) for line in others[1].received(messages.Chat)] == [
        ("Bo", "psst")
    ]
    assert (ana.session.deal, ana.received(messages.Chat)) == (None, [])
    socket = Socket(world)
    socket.send(encode(messages.Browse(VERSION)))
    listed = [(t.table, t.people, t.playing) for t in socket.reports[0].tables]
    assert listed == [("main", 1, False), ("Attic", 2, True)]
    for client in (ana, *others):
        client.session.leave(keep_seat=False)
    world.settle()
    assert list(world.server.by_name) == ["main"]


def test_only_the_first_comer_brings_options():
    world = World()
    world.join("Ana", options=Options(window=5))
    bo = world.join("Bo", options=Options(window=1))
    assert bo.session.roster.options.window == 5


def test_the_server_cleans_names_and_chat_itself():
    world = World()
    ana, bo = world.join("A\x07na\u202e"), world.join("Bo")
    for text in ("hi\x1b\x9b\nthere", "\x07", "x" * 301):
        ask(ana, messages.Say(text))
    assert [(line.name, line.text) for line in bo.received(messages.Chat)] == [("Ana", "hi there")]
    assert ana.refusals == ["chat_empty", "chat_too_long"]


def test_a_rematch_begins_when_all_have_agreed():
    _, ana, bo = finished_game()
    first = ana.session.deal
    ask(bo, messages.Start())
    assert ana.session.person("Bo").ready
    assert ana.session.deal == first
    ask(ana, messages.Start())
    assert bo.session.deal.game != first.game
    assert bo.session.deal.players == first.players
    assert (bo.session.over, bo.session.roster.deals) == (None, 2)


def test_a_rematch_does_not_wait_for_somebody_who_left_and_deals_a_newcomer_in():
    world, ana, bo = finished_game()
    cy = world.join("Cy")
    ask(ana, messages.Start())
    bo.session.leave(keep_seat=False)
    world.settle()
    assert cy.session.deal.players[:2] == ("Ana", "Cy")


def test_an_open_lobby_learns_of_the_hosts_new_address():
    world = World()
    ana = world.join("Ana")
    world.addresses[:] = ["192.0.2.9"]
    world.table.send_roster()
    world.settle()
    assert ana.session.welcome.addresses == ("192.0.2.9",)
