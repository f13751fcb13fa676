"""The lobby, and what can be asked of a table."""

import pytest
from msgspec.structs import replace

from kinapa.client.settings import Settings
from kinapa.protocol import messages
from tests.support.hosted import Hosted
from tests.support.person import at_home, at_table
from tests.support.world import World


def test_quick_changes_of_options_add_up_and_the_others_see_them():
    world = World()
    ana, bo = at_table(world, "Ana", delay=0.04), at_table(world, "Bo")
    for name in ("add_bot", "add_bot", "dummy", "add_bot", "remove_bot", "window"):
        ana.do(name, wait=0.03)
    bo.do("add_bot", wait=0.2)
    assert world.options == replace(world.defaults, bots=2, dummy=True, window=4)
    assert bo.page.heading == "Players: 4 of 8" and "Only Ana" in bo.sees.notice.text
    assert bo.page.prompt.text == "Waiting for Ana to start the game."


def test_the_first_game_switch_sets_three_options_and_puts_them_back():
    world = World()
    ana = at_table(world, "Ana")
    ana.do("first_game")
    assert (world.options.window, world.options.memory_aid, world.options.turn_time) == (7, True, 0)
    ana.do("first_game")
    assert world.options == world.defaults


def test_the_first_player_sets_a_code_and_removes_somebody():
    world = World()
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    ana.do("code")
    ana.answer("42")
    assert ana.sees.notice.text == "The join code is now 42."
    ana.do("choose_to_remove")
    ana.do("remove", "Bo")
    assert ana.page.invitations[0].command == "kinapa join 192.0.2.7 --code 42"
    assert bo.presenter.ended and bo.session.cause.code == "removed"
    assert "choose_to_remove" not in ana.open_offers


@pytest.mark.parametrize("visited", [False, True])
def test_a_host_whom_nobody_has_reached_gets_advice(visited):
    world = World()
    ana = at_table(world, "Ana")
    if visited:
        world.join("Bo")
    assert not ana.page.advice
    world.clock.advance(21)
    assert ("firewall" in ana.page.advice) != visited


def test_players_pause_resume_and_agree_to_abandon():
    world = World(players=2, turn_time=0)
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    ana.do("pause")
    assert bo.page.prompt.text == "Ana has paused the game."
    bo.do("resume")
    ana.do("abandon")
    assert "Ana proposes to abandon" in bo.words and world.playing
    bo.do("abandon")
    assert "was abandoned" in ana.page.prompt.text


def test_preferences_are_remembered(tmp_path):
    ana = at_home(World(), tmp_path)
    for name in ("preferences", "bell", "language"):
        ana.do(name)
    assert (Settings(tmp_path).chosen.bell, Settings(tmp_path).chosen.language) == (True, "fr")
    assert ana.offer("host").label == "Ouvrir une table"


def test_leaving_a_game_asks_first():
    world = World(players=4, bots=3)
    ana = at_table(world, "Ana")
    ana.do("leave")
    ana.do("stay")
    assert not ana.sees.dialog and not ana.session.ended
    ana.do("leave")
    ana.do("leave", "Leave the game")
    assert ana.presenter.ended


def test_a_watching_host_is_told_why_bots_alone_cannot_start():
    world = World(bots=4)
    ana = at_table(world, "Ana", watch=True)
    assert "Bots do not play alone" in ana.offer("start").closed
    ana.session.send(messages.Start())
    world.settle()
    assert "Bots do not play alone" in ana.sees.notice.text


@pytest.mark.parametrize("party", [False, True])
@pytest.mark.parametrize("stage", ["lobby", "game", "paused", "over"])
@pytest.mark.parametrize("who", ["host", "player", "watcher"])
def test_the_server_refuses_nothing_that_is_offered(party, stage, who):
    def seat():
        world = World(party=party, bots=0 if party else 2, turn_time=0)
        people = {
            name: (at_table if name == who else World.join)(world, name, watch=watch)
            for name, watch in {
                "host": True,
                "watcher": True,
                "player": False,
                "other": False,
            }.items()
        }
        first = next(person for person in people.values() if person.session.has_controls)
        requests = [] if stage == "lobby" else [(first, messages.Start(now=True))]
        if stage == "paused":
            requests.append((first, messages.Pause(True)))
        if stage == "over":
            requests += [(people[name], messages.Abandon(True)) for name in ("player", "other")]
        for person, request in requests:
            person.session.send(request)
            world.clock.advance(0.05)
            assert not getattr(person, "client", person).refusals
        return people[who]

    takes_text = {"say", "configure", "remove"}
    for name in sorted(seat().open_offers - takes_text):
        person = seat()
        person.do(name)
        assert not person.client.refusals, name


@pytest.mark.parametrize("stage", ["lobby", "game", "paused", "over"])
@pytest.mark.parametrize("name", ["Ana", "Bo", "Zoe"])
def test_nothing_is_closed_that_the_server_would_grant(stage, name):
    """Ana is the host, and watches."""
    requests = {
        "start": messages.Start(now=True),
        "pause": messages.Pause(True),
        "resume": messages.Pause(False),
        "abandon": messages.Abandon(True),
        "final_now": messages.Reschedule(True),
        "more_time": messages.Reschedule(False),
    }
    world = Hosted(bots=1, minutes=5, turn_time=0)
    people = {each: at_table(world, each, watch=each != "Bo") for each in ("Ana", "Bo", "Zoe")}
    if stage != "lobby":
        people["Ana"].do("start")
    if stage in ("paused", "over"):
        people["Bo"].do("pause" if stage == "paused" else "abandon")
    person = people[name]
    closed = [
        offer.name for offer in person.sees.commands if offer.closed and offer.name in requests
    ]
    for offer in closed:
        person.session.send(requests[offer])
    world.settle()
    assert len(person.client.refusals) == len(closed) > 0


def test_a_watching_host_resumes_a_paused_game():
    world = Hosted(players=2)
    ana, bo, _ = at_table(world, "Ana", watch=True), at_table(world, "Bo"), at_table(world, "Cy")
    bo.do("pause")
    assert ana.offer("resume").key == "enter"
    ana.do("resume")
    assert not bo.session.roster.hold


@pytest.mark.parametrize(
    "options",
    [
        {"bots": 2},
        {"bots": 2, "players": 4},
        {"party": True, "players": 20, "bots": 9, "rounds": 5},
    ],
    ids=str,
)
@pytest.mark.parametrize("switch", ["party", "first_game", "dummy", "memory_aid"])
def test_a_switch_that_is_turned_twice_changes_nothing(options, switch):
    world = World(window=10, turn_time=60, **options)
    ana = at_table(world, "Ana")
    ana.do(switch)
    assert getattr(world.options, switch) != getattr(world.defaults, switch)
    ana.do(switch)
    assert world.options == world.defaults


def test_first_game_stays_on_while_its_options_are_changed_and_leaves_those_changes():
    world = World()
    ana = at_table(world, "Ana")
    ana.do("first_game")
    ana.do("window")
    assert (world.options.window, ana.offer("first_game").value) == (10, "yes")
    ana.do("first_game")
    assert world.options == replace(world.defaults, window=10)


def test_the_length_of_a_match_leaves_that_of_a_party_alone():
    world = World(rounds=5)
    at_table(world, "Ana").do("match")
    assert (world.options.wins, world.options.rounds) == (5, 5)


def test_switching_party_on_and_off_between_games_keeps_the_score():
    world = World(players=5, bots=4, pause=0, window=0.01, turn_time=0.01)
    ana = at_table(world, "Ana")
    world.clock.run_until(lambda: ana.page.result if ana.session.over else None)
    scores = ana.session.roster.match.scores
    ana.do("lobby")
    ana.do("party")
    assert not ana.session.roster.match.scores
    ana.do("party")
    assert scores and ana.session.roster.match.scores == scores
    ana.do("start", wait=0.01)
    assert (world.deals, ana.session.roster.match.scores) == (2, scores)


def test_the_pace_has_named_steps():
    world = World()
    ana, seen = at_table(world, "Ana"), []
    for _ in range(3):
        seen.append((ana.offer("pace").value, world.options.pause))
        ana.do("pace")
    assert seen == [("normal", 2), ("relaxed", 3), ("quick", 1)]
    assert world.options == world.defaults


@pytest.mark.parametrize(("pause", "shown", "then"), [(0, "0 s", 1), (2.5, "2.5 s", 3)])
def test_a_pace_from_the_command_line_shows_as_it_is(pause, shown, then):
    world = World(pause=pause)
    ana = at_table(world, "Ana")
    assert ana.offer("pace").value == shown
    ana.do("pace")
    assert world.options.pause == then


@pytest.mark.parametrize(("typed", "pause"), [("Rapide", 1), ("relaxed", 3), ("0,5", 0.5)])
def test_a_pace_is_typed_by_its_name_or_in_seconds(typed, pause):
    world = World()
    at_table(world, "Ana", language="fr").do("configure", text=f"pace {typed}")
    assert world.options.pause == pause


def test_the_rarer_options_are_one_step_further_and_stay_open_while_they_are_changed():
    world = World()
    ana = at_table(world, "Ana")
    rows = {item.name for item in ana.page.items}
    assert "pace" in rows and not rows & {"dummy", "window", "code"}
    ana.do("more_options")
    ana.do("dummy")
    assert world.options.dummy and ana.sees.dialog.title == "More options"


def test_another_player_reads_every_option_in_one_list():
    world = World(pause=1, dummy=True, league="Lunch")
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    bo.do("more_options")
    read = {item.name: item.value for item in bo.sees.dialog.items if item.value}
    options = {it.name: it.value for it in (*ana.page.items, *ana.page.more_options) if it.value}
    assert read | {"code": "none"} == options and read["pace"] == "quick"


@pytest.mark.parametrize("watch", [False, True])
def test_an_empty_party_waits_for_people_and_speaks_of_no_bots(watch):
    ana = at_table(World(party=True), "Ana", watch=watch)
    assert ana.page.prompt.text.startswith("A party needs two people")


def test_a_countdown_takes_the_place_of_waiting_for_the_first_player():
    world = World()
    _, bo, cy = (at_table(world, name) for name in ("Ana", "Bo", "Cy"))
    for person in (bo, cy):
        person.do("ready")
    assert "starts in 20 s" in bo.words and "Waiting for" not in bo.words
