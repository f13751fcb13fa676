import pytest
from msgspec.structs import replace

from kinapa.engine.events import Answered
from kinapa.engine.moves import Ask
from kinapa.engine.record import Record
from kinapa.engine.setup import Setup
from kinapa.protocol import messages
from tests.support.games import NAMES, Kind, random_game
from tests.support.world import RecordedTable

OBJECTS = ("1-2", "1-2", "3-4", "3-4", "5-6", "5-6", "7-8", "7-8")


def dealt(holder):
    """Ana begins and has one 7. Seat `holder` has the other."""
    hands = [
        ["1a", "3s", "7a", "8s"], ["2a", "4a", "5a"], ["1s", "2s", "6a"], ["3a", "4s", "5s"],
    ]  # fmt: skip
    spare = ["8a", "6s"]
    for seat in (1, 2, 3):
        hands[seat].append("7s" if seat == holder else spare.pop())
    return Record(NAMES[:4], Setup(4, False, tuple(map(tuple, hands)), OBJECTS))


def answer(client, raised, **changes):
    session = client.session
    honest = messages.Answer(session.deal.game, session.count.count, raised)
    session.send(replace(honest, **changes))


def test_seven_who_raise_in_one_instant_all_count():
    world = RecordedTable(random_game(Kind(8, False), 0, moves=0))
    others = [client for client in world.players if client is not world.emperor]
    world.open_count()
    for client in others:
        client.session.raise_seats([client.session.you])
    world.await_move()
    assert world.played.moves[0].raised == tuple(client.session.you for client in others)
    assert len(others) == 7


@pytest.mark.parametrize("bots", [0, 2], ids=["person", "bot"])
def test_the_count_is_the_same_whoever_holds_the_card(bots):
    def heard(holder):
        world = RecordedTable(dealt(holder), bots=bots)
        world.open_count(Ask(7))
        for client in world.players[2:]:
            world.clock.advance(0.4)
            client.session.raise_seats([] if client.session.you == holder else [client.session.you])
        world.await_move()
        *before, (revealed_at, reveal) = world.players[0].reports
        assert reveal.step == 1
        return before, revealed_at

    assert heard(2) == heard(3)


def test_the_last_answer_stands_and_none_is_carried_into_the_next_count():
    world = RecordedTable(dealt(1))
    _, bo, cy, _ = world.players
    world.open_count(Ask(7))
    for client, raised in [(bo, [1]), (cy, [2]), (bo, []), (cy, [2])]:
        client.session.raise_seats(raised)
    world.await_move()
    assert bo.session.position.view.events[0] == Answered(7, (2,), (1, 3))
    while world.state.phase != "ask":
        if legal := world.emperor.session.legal:
            world.emperor.session.play(legal[0])
        world.await_move()
    world.open_count()
    world.await_move()
    assert world.played.moves[-1].raised == ()


@pytest.mark.parametrize(
    ("player", "raised", "changes", "code"),
    [
        (1, (2,), {}, "answer_not_yours"),
        (1, (1, 2), {}, "answer_not_yours"),
        (1, (-1,), {}, "answer_not_yours"),
        (0, (0,), {}, "answer_not_yours"),
        (1, (1,), {"count": 0}, "answer_late"),
        (1, (1,), {"game": "another"}, "answer_late"),
    ],
)
def test_a_forged_answer_raises_nobody(player, raised, changes, code):
    world = RecordedTable(dealt(1))
    world.open_count(Ask(7))
    answer(world.players[player], raised, **changes)
    world.await_move()
    assert world.players[player].refusals == [code]
    assert world.played.moves == (Ask(7),)


def test_a_spectator_cannot_answer():
    world = RecordedTable(dealt(1))
    zoe = world.join("Zoe", watch=True)
    world.open_count(Ask(7))
    answer(zoe, (1,))
    world.await_move()
    assert zoe.refusals == ["not_playing"]
    assert world.played.moves == (Ask(7),)


def test_final_answers_sent_early_do_not_shorten_the_count():
    world = RecordedTable(dealt(1))
    world.open_count(Ask(7))
    for client in world.players:
        answer(client, (), final=True)
    world.clock.advance(2.9)
    assert world.step == 0
    world.clock.advance(0.2)
    assert world.step == 1


def test_an_answer_after_the_reveal_is_refused():
    world = RecordedTable(dealt(1))
    bo = world.players[1]
    world.open_count(Ask(7))
    world.await_move()
    bo.session.send(messages.Answer(bo.session.deal.game, 1, (1,)))
    world.settle()
    assert bo.refusals == ["answer_late"]
    assert world.played.moves == (Ask(7),)
