"""Playing by ear: how few the words are, and that they leave out nothing that is needed."""

from random import Random

import pytest
from msgspec.structs import replace

from kinapa.cli.arguments import parse
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts, brief, languages
from kinapa.client.texts.names import Names
from kinapa.engine import events
from kinapa.engine.moves import Ask
from kinapa.engine.record import replay
from kinapa.engine.view import view_for
from kinapa.protocol.messages import Count, Ready
from tests.support.games import KINDS, NAMES, random_game
from tests.support.listener import Listener, count_words, hear_a_game, play_a_game
from tests.support.reader import Reader
from tests.support.screen import FOUR, rig
from tests.support.world import World

TURN_WORDS, OPENING_WORDS = 30, 5
STAKES = "Only a raised hand can be crowned."


@pytest.mark.parametrize(
    ("bots", "dummy"), [(0, False), (1, False), (2, False), (3, True), (6, False)]
)
@pytest.mark.parametrize("seed", [0, 2])
def test_every_turn_of_a_real_game_is_short(bots, dummy, seed):
    for listener in hear_a_game(seed, bots, dummy):
        assert len(listener.turns) == len(listener.openings) > 0
        assert [turn for turn in listener.turns if count_words(turn) > TURN_WORDS] == []
        assert [lines for lines in listener.openings if count_words(lines) > OPENING_WORDS] == []
        assert all(lines[0][0].isdigit() for lines in listener.openings)


def test_in_teams_a_turn_is_as_short_and_a_partners_count_says_so():
    for listener, word in zip(
        hear_a_game(0, 4, teams=True), ("Partner", "Partenaire"), strict=True
    ):
        assert max(map(count_words, listener.turns)) <= TURN_WORDS
        assert max(map(count_words, listener.openings)) <= OPENING_WORDS
        assert {word in " ".join(lines) for lines in listener.openings} == {True, False}


def others_turns(record, you, texts):
    """Gives the short lines of each turn of another player, with every move's events."""
    states, turn = list(replay(record)), None
    for before, move, after in zip(states, record.moves, states[1:], strict=False):
        if isinstance(move, Ask):
            names = Names(texts, record.players, view_for(before, you), you)
            seats = list(enumerate(before.seats))
            signal = [i for i, s in seats if i in move.raised and s.player in (None, before.mover)]
            mine = [i for i, seat in seats if seat.player == you and not seat.foxes]
            count = Count(1, move.number, 0, 3, tuple(signal), tuple(mine))
            turn = [brief.count_opening(count, names, discreet=False)], []
            others = before.mover != you
        names = Names(texts, record.players, view_for(after, you), you)
        turn[0].extend(telling.brief.text for telling in brief.narrate_with_short_lines(names))
        turn[1].extend(names.view.events)
        if after.phase in ("ask", "over") and others:
            yield turn


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_rare_turns_leave_room_for_an_answer_and_name_every_flip_and_pair(kind, language):
    """Blind play is full of lies, and three words are enough for a hand and a reserve."""
    texts, seen = Texts(language), set()
    for seed in range(40 if kind.players == 2 else 6):
        for lines, happened in others_turns(random_game(kind, seed, moves=150), 0, texts):
            assert count_words(lines[:1]) <= OPENING_WORDS, lines
            assert count_words(lines) + 3 <= TURN_WORDS, lines
            for event in happened:
                seen.add(type(event))
                if isinstance(event, events.Flipped):
                    letter = "ABCDEFGHIJKLMNOP"[event.index]
                    assert any(line[:2] == f"{letter} " and event.object in line for line in lines)
                elif isinstance(event, events.Laid):
                    assert texts("Lays {number}!", number=event.number) in lines
    assert seen >= {events.Lied, events.Drawn, events.Laid, events.Shown}


class Table:
    """Ana holds 1, 3, 7 and 8, and starts. Bo has the other 7. Object A is 7-8, and B is 1-2."""

    def __init__(self, **options):
        self.world = World(players=4, **{"pause": 0, "turn_time": 0, "window": 3, **options})
        rig(self.world, FOUR)
        self.readers = [Reader(self.world, brief=True).sit(name) for name in NAMES[:4]]
        self.ana, self.bo, self.cy, self.di = self.readers
        self.world.clock.advance(2)

    def listen(self):
        for reader in self.readers:
            reader.lines.clear()

    def ask(self, number, raising, emperor=None):
        (emperor or self.ana).type(number)
        self.world.clock.run_until(lambda: all(r.session.counting for r in self.readers))
        self.world.clock.advance(1.1)
        for reader in raising:
            reader.type("")
        self.world.clock.advance(4)

    def play(self, *lines, emperor=None):
        for line in lines:
            (emperor or self.ana).type(line, wait=2)


def test_a_demand_as_each_player_hears_it():
    table = Table()
    assert table.ana.lines[-1] == "You hold 1, 3, 7, 8. Ask which?"
    table.listen()
    table.ask("7", [table.cy, table.di])
    table.play("3", "a", "b", "1")
    flips = ["A is 7-8.", "Lays 7!", "B is 1-2."]
    assert table.di.lines == ["7? Not yours.", "Up.", "Bo gave it.", *flips, "Cy's turn."]
    assert table.bo.lines == ["7? Yours.", "You gave it.", "Got 3.", *flips, "Cy's turn."]
    assert table.cy.lines[-2:] == ["Your turn.", "You hold 1, 2, 6, 8. Ask which?"]
    assert table.ana.lines == [
        "7?",
        "Bo gave it.",
        "Give which? 1, 3, 7, 8.",
        "Gave 3.",
        "Flip A to H? You need 7-8.",
        "A is 7-8.",
        "You lay 7!",
        "Flip A to H? Not A.",
        "B is 1-2.",
        "Crown whom? 1: Cy; 2: Di",
        "Cy's turn.",
    ]


def test_a_liar_is_named_and_can_then_only_guess():
    table = Table()
    table.ask("7", [table.bo, table.cy, table.di])
    assert table.cy.lines[-1] == "Bo lied! Shows 2, 4, 5."
    assert table.bo.lines[-1] == "Liar! Lost 7."
    table.play("3s", "b")
    table.ask("2", [table.ana, table.di], emperor=table.bo)
    table.play("4a", "c", "2", emperor=table.bo)
    table.di.type("3")
    table.world.clock.run_until(lambda: table.bo.session.counting)
    table.world.clock.advance(1.1)
    assert table.bo.lines[-1] == "3? Yours. Fox."
    assert table.bo.type("") == "You cannot raise."
    assert table.bo.type("c") == "Guess: Cy."


def test_a_draw_names_the_card_only_to_the_two_who_see_it():
    table = Table()
    table.listen()
    table.ask("7", [table.di])
    assert table.ana.lines[-1] == "Draw from? 1: Bo; 2: Cy"
    table.play("2")
    number = table.world.state.received[:-1]
    assert table.ana.lines[-2] == f"Got {number}."
    assert table.cy.lines[-2:] == ["Down: Bo, you.", f"Took your {number}."]
    assert table.di.lines[-2:] == ["Down: Bo, Cy.", "Drew from Cy."]


@pytest.mark.parametrize("aid", [False, True])
def test_again_tells_the_last_turn_but_not_what_must_be_remembered(aid):
    table = Table(memory_aid=aid)
    table.ask("7", [table.cy, table.di])
    table.play("3s", "a", "b", "1")
    table.cy.type("2", wait=6)
    told = table.bo.type("again")
    assert "Ana asked for 7. Hands down: you.\nYou stayed down" in told
    assert "Ana gives you the basket 3." in told and "Ana lays the pair of 7!" in told
    assert told.index("Cy gets the crown.") < told.index("Cy asked for 2.")
    assert ("1-2" in told) == aid
    assert table.bo.type("répéter") == told and not table.bo.session.me.ready


def test_again_leaves_out_a_look_at_the_reserve():
    world = World(3, window=1, pause=0)
    listeners = [Listener(world, Random(seat)).sit(NAMES[seat]) for seat in range(2)]
    listeners[0].type("force")
    for _ in range(2000):
        world.clock.advance(0.25)
        if looker := next((one for one in listeners if "Reserve: " in one.text), None):
            break
        for listener in listeners:
            listener.play()
    told = looker.type("again")
    assert "You look through your reserve." in told and "It holds" not in told


def test_again_starts_a_game_in_the_lobby_and_after_one():
    world = World(bots=3, window=1, pause=0)
    ana = Listener(world, Random(0)).sit("Ana")
    assert "A game begins." in ana.type("again")
    play_a_game(world, [ana])
    assert "Last turn" in ana.type("repeat", wait=2)
    assert "A game begins." in ana.type("again", wait=2)


def test_turn_gives_a_listener_the_whole_prompt():
    table = Table()
    told = table.ana.type("turn")
    assert "You are the Emperor." in told and "7: ask for 7" in told and "Ask which?" not in told
    assert table.bo.type("turn") == "Waiting for Ana to ask for a number."
    assert table.ana.type("9").endswith("Ask which?")


def test_what_is_at_stake_is_said_once_in_brief_and_at_every_full_count():
    table = Table()
    assert table.di.type("brief").startswith("Turns are told in full.")
    before = len(table.di.lines)
    table.ask("7", [])
    assert table.bo.text.count(STAKES) == 1
    assert STAKES in table.di.lines[before + 2]
    assert STAKES in table.di.type("bref oui")


def test_the_command_is_remembered_and_the_flag_is_not(tmp_path):
    world = World()
    ana = Reader(world, Settings(tmp_path), brief=True).sit("Ana")
    ana.type("bell")
    assert not Settings(tmp_path).chosen.brief
    ana.type("brief")
    ana.type("brief")
    assert Settings(tmp_path).chosen.brief


@pytest.mark.parametrize("command", ["", "join", "host", "learn", "replay game.json", "history"])
def test_the_flag_implies_plain_mode(command):
    args, _ = parse([*command.split(), "--brief"])
    assert args.plain and args.brief


def test_the_flag_does_not_go_with_json(capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(["join", "--brief", "--json"])
    assert "--brief or --json" in capsys.readouterr().err


def test_nobody_is_said_to_be_ready_before_the_winning_move_is_told():
    world = World(players=2, pause=2)
    ana = Listener(world, Random(0)).sit("Ana")
    bo = Listener(world, Random(1)).sit("Bo")
    while not bo.session.over:
        world.clock.advance(0.25)
        ana.play()
        bo.play()
    bo.session.send(Ready(True))
    world.clock.advance(20)
    won = next(at for at, line in enumerate(ana.lines) if line.endswith(("win!", "wins!")))
    assert ana.lines.index("Bo is ready.") > won


def test_a_game_that_is_being_dealt_is_not_called_a_reason_to_wait():
    world = World(bots=3)
    ana = Reader(world).sit("Ana")
    before = len(ana.lines)
    ana.session.hear(replace(ana.session.roster, playing=True))
    world.settle()
    assert ana.lines[before:] == []
