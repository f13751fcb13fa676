from random import Random

import pytest
from msgspec.structs import replace

from kinapa.client.plain import words
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts, guide, languages
from kinapa.client.texts.recap import Recap
from kinapa.engine.moves import Flip
from kinapa.protocol.messages import Notice, OfferTable
from kinapa.protocol.options import FIRST_GAME, Options
from tests.support.games import NAMES
from tests.support.hosted import Hosted
from tests.support.reader import Reader
from tests.support.screen import FOUR, rig
from tests.support.world import World

UP = "Your hand is UP: “I don't have it.”"
DOWN = "Your hand is DOWN. Only a raised hand can be crowned."


def seated(count, seed=0, **options):
    world = World(seed, **{"pause": 0, "turn_time": 0, **options})
    return world, [Reader(world).sit(name) for name in NAMES[:count]]


def started(count, **options):
    """The world, the Emperor and the others."""
    world, readers = seated(count, **options)
    readers[0].type("start")
    world.clock.advance(1)
    return world, *sorted(readers, key=lambda reader: not reader.session.legal)


def open_count(world, emperor, other):
    emperor.type(str(emperor.session.legal[0].number))
    world.clock.run_until(lambda: other.session.counting)


def play_until(world, readers, condition):
    rng = Random(1)
    for _ in range(20_000):
        if condition():
            return
        for reader in readers:
            reader.react(rng)
        world.clock.advance(0.05)
    pytest.fail(readers[0].text[-2000:])


@pytest.mark.parametrize(("people", "bots"), [(2, 0), (3, 0), (2, 6)])
def test_a_whole_game_by_typed_lines(people, bots):
    world, readers = seated(people, window=0.2, bots=bots, wins=1)
    ana = readers[0]
    ana.type("start")
    play_until(world, readers, lambda: ana.session.over)
    world.clock.advance(2)
    winner = ana.session.deal.players[ana.session.position.view.winner]
    for reader in readers:
        won = (
            "You are the champion!"
            if reader.session.me.name == winner
            else f"{winner} wins the match!"
        )
        assert f"Score: {winner} 1 (match over).\n{won}" in reader.text
        assert (
            Recap(reader.session.over.record, Texts(), reader.session.you).verdict() in reader.lines
        )
        assert all(line.isprintable() for line in reader.lines)
        assert "Not understood" not in reader.text
        assert "not one of the choices" not in reader.text
    assert ana.lines.count(guide.reserves(Texts())) == (people + bots == 2)
    assert ana.lines.count(guide.dummy(Texts())) == (people + bots == 3)
    assert "Turn 1, " in ana.type("recap")
    assert "The hard bot" in ana.type("advice")
    for reader in readers:
        reader.type("start")
    assert ana.text.count("A game begins.") == 2
    assert ana.lines.count(guide.reserves(Texts())) <= 1


def test_the_lobby_tells_who_is_here_and_how_to_join():
    _, (ana, bo) = seated(2)
    assert "Others join with: kinapa join 192.0.2.7" in ana.lines
    assert "At the table: Ana (first player) and Bo." in bo.lines
    bo.type("PRET")
    assert ana.lines[-1] == "Bo is ready."
    assert "Only Ana" in bo.type("bots 2")
    ana.type("remove bo")
    assert bo.session.cause.code == "removed"


def test_quick_changes_of_options_add_up():
    world, (ana,) = seated(1)
    orders = ["set window 2,5", "set memory-aid on", "bots", "bots +", "set code Open up"]
    for order in [*orders, "set turn_time 9", "set players 6", "set players off"]:
        ana.front.read(order)
    world.settle()
    assert ana.session.roster.options == replace(
        world.defaults, window=2.5, memory_aid=True, bots=2, code="Open up", turn_time=9
    )
    ana.type("first")
    assert {name: getattr(ana.session.roster.options, name) for name in FIRST_GAME} == FIRST_GAME
    listed = ana.type("options")
    assert all(name.replace("_", "-") in listed for name in Options.__struct_fields__)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("set window soon", "wrong kind of value"), ("set window nan", "more than 0"),
        ("set window on", "wrong kind of value"), ("bots 99", "between 0 and 7"),
        ("set colour red", "Name an option"), ("say", "nothing in that"),
        ("say " + "x" * 9000, "at most"), ("hand", "No game"), ("recap", "No game"),
        ("leave me alone", "Not understood"), ("\x1b[A\x00\ufffd", "Not understood"),
        ("7", "not one of the choices"), ("²", "not one of the choices"),
        ("start", "needs two players"), ("remove Zed", "Zed"),
    ],
    ids=lambda text: ascii(text[:20]),
)  # fmt: skip
def test_a_bad_line_is_explained_and_changes_nothing(line, reply):
    _, (ana,) = seated(1)
    before = ana.session.roster
    assert reply in ana.type(line)
    assert (ana.session.roster, ana.session.ended) == (before, False)


def test_a_count_at_two_has_two_seats_and_chat_raises_neither():
    world, emperor, other = started(2)
    open_count(world, emperor, other)
    assert any(line.startswith(f"KINAPA {other.session.count.number}?") for line in other.lines)
    for line in ("say up", "/", "/both", "up for it?", "say", "1"):
        other.type(line)
        assert other.session.answer == ()
    assert other.type("r") == f"{DOWN} Your reserve is UP."
    assert other.type("\r") == f"{UP} Your reserve is UP."
    assert other.type("-") == f"{DOWN} Your reserve is UP."
    assert other.type("r") == f"{DOWN} Your reserve is DOWN."
    other.type("")
    world.clock.advance(4)
    assert f"Time is up. {UP} Your reserve is DOWN." in other.lines


@pytest.mark.parametrize("language", languages())
def test_every_spelling_is_one_word_that_means_its_command(language):
    for command, spellings in words.spellings(language).items():
        for spelling in spellings:
            assert words.split(spelling, Texts(language)) == (command, "")


def test_no_answer_to_a_count_ever_plays_a_move():
    world, readers = seated(2, window=0.2, bots=6)
    ana = readers[0]
    ana.type("start")
    answers = [sign for sign, command in words._SIGNS.items() if command in words.ANSWERS]
    for language in languages():
        answers += [word for key in words.ANSWERS for word in words.spellings(language)[key]]
    for phase in ("ask", "give", "flip"):
        play_until(
            world,
            readers,
            lambda p=phase: ana.session.legal and ana.session.position.view.phase == p,
        )
        for answer in answers:
            ana.front.read(answer)
            assert not ana.session.move_sent
        ana._read = len(ana.lines)
        ana.front.read("turn")


@pytest.mark.parametrize("aid", [False, True])
def test_a_flipped_object_is_repeated_only_by_the_memory_aid(aid):
    world, readers = seated(4, window=0.2, pause=0.1, memory_aid=aid)
    ana = readers[0]
    ana.type("start")
    play_until(world, readers, lambda: "and miss" in ana.text)
    [thing] = [o.object for o in ana.session.position.view.objects if o.object and not o.pair]
    assert f"is {thing}" in ana.text
    world.clock.advance(0.3)
    assert (thing in ana.type("objects") + ana.type("turn")) == aid


def test_a_pause_a_lost_link_and_a_latecomer():
    world, emperor, other = started(2, turn_time=30)
    assert "seconds left" in other.lines[-1]
    assert "has paused the game" in other.type("pause")
    other.type("resume")
    assert emperor.lines[-1].endswith("reserve")
    before = len(emperor.lines)
    emperor.client.cut()
    world.clock.advance(2)
    news = "\n".join(emperor.lines[before:])
    assert news.index("link is down") < news.index("link is back") < news.index("ask for")
    late = Reader(world).sit("Cy")
    assert "You are watching" in late.text
    assert "Your cards" not in late.text + late.type("hand")
    other.type("abandon")
    assert "proposes to abandon this game" in emperor.lines[-1]
    assert "This game was abandoned." in emperor.type("abandon")


def test_a_line_that_comes_just_after_the_time_ran_out_plays_nothing():
    world = World(players=4, turn_time=5, pause=0, window=0.1)
    rig(world, FOUR)
    ana, *_ = (Reader(world).sit(name) for name in NAMES[:4])
    # Slow, but never idle, or a bot would flip for her.
    ana.session.listeners.append(
        lambda news: isinstance(news, Notice) and ana.session.sit_out(False)
    )
    world.clock.run_until(lambda: "Flip an object" in ana.text)
    world.clock.advance(0.1)
    before = len(world.moves)
    assert "was not used" in ana.type("8") and len(world.moves) == before
    world.clock.advance(1)
    ana.type("8")
    assert world.moves[before] == Flip(7)


def test_leaving_a_game_takes_the_word_twice():
    _, emperor, _ = started(2)
    assert "Leave the game?" in emperor.type("leave") and not emperor.front.ended
    emperor.type("leave")
    assert emperor.front.ended


def test_the_bell_rings_only_for_those_who_want_it():
    world, emperor, other, third = started(3)
    other.type("bell")
    open_count(world, emperor, other)
    assert "\aKINAPA" in other.text
    assert "\a" not in emperor.text + third.text


def test_reserves_are_not_explained_to_one_who_knows_them():
    world, settings = World(bots=1), Settings()
    settings.choose(knows_reserves=True)
    reply = Reader(world, settings).sit("Ana").type("start")
    assert "Your cards" in reply
    assert guide.reserves(Texts()) not in reply


def test_an_answer_that_is_too_quick_for_an_offer_is_refused_beside_the_offer():
    world = Hosted()
    host, bo = world.join("Ana").session, Reader(world).sit("Bo")
    world.volunteer(bo)
    host.send(OfferTable("Bo", now=True))
    world.settle()
    assert "then answer again.\nAna asks you to host the table now." in bo.type("y")
    world.clock.advance(2)
    bo.type("y")
    assert host.roster.handover.accepted
