import msgpack
import pytest

from kinapa.client.session import Change, LocalError
from kinapa.engine.moves import Flip
from kinapa.engine.refusal import Refusal
from kinapa.protocol.framing import frame
from kinapa.protocol.messages import Chat
from tests.support.games import Kind, random_game
from tests.support.world import RecordedTable, World

RECORD = random_game(Kind(4, False), 3)


def answerer(world):
    return next(client for client in world.players if client is not world.emperor)


def test_every_session_opens_and_closes_the_count_once_and_before_the_reveal():
    world = RecordedTable(RECORD)
    world.act()
    for client in world.players:
        (opened, first), (closed, second), (_, reveal) = client.news[-3:]
        assert (first, second, reveal.step) == (Change.COUNT_OPENED, Change.COUNT_CLOSED, 1)
        assert closed - opened == pytest.approx(3, abs=0.005)
        assert sum(isinstance(news, Change) for _, news in client.news) == 2


def test_a_hand_goes_up_only_during_the_count():
    world = RecordedTable(RECORD)
    session = answerer(world).session
    with pytest.raises(Refusal, match="no_count"):
        session.raise_seats([session.you])
    world.open_count()
    world.clock.advance(3.05)
    with pytest.raises(Refusal, match="no_count"):
        session.raise_seats([session.you])
    assert world.played.moves[0].raised == ()


def test_a_held_key_sends_one_answer():
    world = RecordedTable(RECORD)
    client, sent = answerer(world), []
    world.open_count()
    client.up.write = sent.append
    for _ in range(50):
        client.session.raise_seats([client.session.you])
    assert len(sent) == 1


def test_no_move_is_open_while_one_is_on_its_way():
    world = RecordedTable(RECORD)
    session = world.emperor.session
    legal = session.legal
    session.play(Flip(0))
    assert session.legal == ()
    world.settle()
    assert session.legal == legal


def test_refusing_a_repeat_does_not_reopen_a_move_that_is_waiting():
    world = RecordedTable(RECORD)
    world.act()
    session = world.emperor.session
    move = session.legal[0]
    session.play(move)
    session.play(move)
    world.settle()
    assert world.emperor.refusals == ["move_made"]
    assert session.legal == ()


def test_a_goodbye_ends_the_session_with_its_cause():
    client = World().join(" ")
    assert client.session.ended
    assert client.session.cause.code == "name_empty"


def test_an_unknown_report_is_skipped_but_another_protocol_is_not():
    (ana,) = World().seat(1)
    ana.session.receive(frame(msgpack.packb({"type": "fireworks"})))
    assert not ana.session.ended
    ana.session.receive(b"HTTP/1.1 400 Bad Request\r\n")
    assert ana.session.cause.code == "not_kinapa"


def test_leaving_ends_the_session_even_if_the_server_is_silent():
    world = World()
    (ana,) = world.seat(1)
    ana.stall()
    ana.session.leave(keep_seat=False)
    world.clock.advance(1)
    assert (ana.session.ended, ana.session.cause) == (True, None)


def lost_lines(client):
    return [news.why.facts["text"] for _, news in client.news if isinstance(news, LocalError)]


def test_chat_across_a_dying_link_is_shown_once_or_reported_to_its_sender():
    world = World()
    ana, bo = world.seat(2)
    bo.session.say("before")
    world.settle()
    ana.down.stalled = True
    ana.session.say("unechoed")
    world.settle()
    ana.stall()
    ana.session.say("dropped")
    world.clock.advance(5)
    ana.session.say("while down")
    ana.offline = False
    world.clock.advance(2)
    assert [news.text for _, news in ana.news if isinstance(news, Chat)] == ["before", "unechoed"]
    assert lost_lines(ana) == ["while down", "dropped"]
