"""A table that waits for nobody, and what its first player can do about people and time."""

from kinapa.client.presenter.table.table_switcher import SHOWN_FOR
from kinapa.protocol import messages
from tests.support.hosted import Hosted
from tests.support.person import at_table
from tests.support.reader import Reader
from tests.support.screen import sit

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo")


def company(count, **options):
    world = Hosted(**options)
    return world, [at_table(world, name, code=options.get("code", "")) for name in NAMES[:count]]


def test_a_host_who_is_alone_resumes_or_puts_the_game_away():
    for answer, playing in (("resume", True), ("abandon", False)):
        world, (ana, *others) = company(4, players=4)
        for other in others:
            other.client.kill()
        ana.wait_for("Resume or put away? Nobody absent is rated.")
        assert [offer.key for offer in ana.sees.bar.offers] == ["y", "x"]
        ana.do(answer)
        assert (world.playing, ana.sees.bar) == (playing, None)


def test_the_countdown_ticks_and_only_the_first_player_stops_it():
    world, (ana, bo, cy, _) = company(4)
    bo.do("ready")
    cy.do("ready")
    assert "in 20 s" in bo.sees.bar.text
    world.clock.advance(3)
    assert "in 17 s" in bo.sees.bar.text
    assert "stop_countdown" not in bo.open_offers
    ana.do("stop_countdown")
    world.clock.advance(30)
    assert not bo.sees.bar
    assert not world.playing


def test_plain_mode_tells_of_the_countdown_once():
    world = Hosted()
    ana = Reader(world).sit("Ana")
    at_table(world, "Bo").do("ready")
    world.clock.advance(5)
    assert ana.text.count("the game starts in") == 1
    assert "Type “stop”" in ana.text
    ana.type("stop")
    assert ana.session.roster.starts_at is None


def idle_and_other(seat):
    world = Hosted(players=2, turn_time=1)
    people = [seat(world, name) for name in NAMES[:2]]
    world.clock.run_until(lambda: any(person.session.me.idle for person in people))
    world.settle()
    return sorted(people, key=lambda person: not person.session.me.idle)


def test_any_key_brings_an_idle_player_back():
    idle, other = idle_and_other(sit)
    assert "A bot plays for you." in idle.text
    assert "idle·bot" in other.text
    idle.tap("z")
    assert not idle.session.me.idle


def test_any_line_brings_an_idle_player_back():
    idle, _ = idle_and_other(lambda world, name: Reader(world).sit(name))
    assert "A bot plays for you." in idle.text
    idle.type("")
    assert not idle.session.me.idle


def test_sitting_out_and_being_dealt_in():
    _, (_, bo) = company(2)
    bo.do("menu")
    bo.do("sit_out")
    assert "sitting out" in bo.page.people_spoken
    assert "sit_out" not in bo.open_offers
    bo.do("deal_in")
    assert bo.session.me.seated


def test_a_removal_in_a_game_offers_a_new_code():
    world, (ana, *_) = company(4, players=4)
    ana.do("menu")
    ana.do("choose_to_remove")
    ana.do("remove", "Di")
    assert ana.sees.dialog.title == "Change the join code?"
    ana.do("code")
    ana.answer("plum")
    assert (world.options.code, world.playing) == ("plum", True)


def test_the_hosts_code_is_not_offered_to_another_first_player():
    _, (ana, bo, _) = company(3)
    ana.do("code")
    ana.answer("plum")
    ana.do("leave")
    assert "Only the host" in bo.offer("code").closed
    bo.do("choose_to_remove")
    bo.do("remove", "Cy")
    assert not bo.sees.dialog


def test_a_crowd_is_told_of_parties():
    world, (ana, *_) = company(8)
    assert not ana.page.rules_note
    at_table(world, "Zoe")
    assert "Party" in ana.page.rules_note


def test_a_partys_first_player_changes_its_schedule():
    world, (ana, bo, *_) = company(5, party=True, minutes=10, rounds=0)
    assert not {"final_now", "more_time"} & ana.open_offers
    ana.do("start")
    assert not {"final_now", "more_time"} & bo.open_offers
    ana.do("more_time")
    assert "15 min left" in bo.sees.title
    ana.do("final_now")
    for client in world.clients:
        client.autoplay(world.rng)
    world.clock.run_until(lambda: ana.session.roster.match.final, 2000)
    assert ana.session.roster.deals == 1


def test_a_projector_shows_the_address_and_picks_a_table():
    world, (ana, *_) = company(10, party=True)
    projector = sit(world, "Wall", watch=True)
    ana.do("start", wait=1)
    assert "kinapa join 192.0.2.7" in projector.text
    for label in ("Table 1 of 2", "Table 2 of 2", "Table 1 of 2"):
        assert label in projector.text
        projector.press("right")
    assert "next" not in ana.open_offers


def test_a_television_moves_on_by_itself():
    world, (ana, *_) = company(10, party=True, turn_time=0, pause=0)
    television = at_table(world, "TV", watch=True)
    television.session.details.via = ("", "")
    ana.do("start", wait=SHOWN_FOR + 1)
    assert "Table 1 of 2" in television.sees.title
    for client in world.clients[:10]:
        if client.session.deal.game == television.page.id:
            client.autoplay(world.rng)
    television.wait_for("Table 2 of 2")
    assert all(game.running for game in world.games)


def test_an_older_server_is_asked_for_nothing_new(monkeypatch):
    monkeypatch.setattr(messages, "FEATURES", ())
    _, (ana, *_) = company(5, party=True, minutes=10, rounds=0)
    ana.do("start")
    ana.do("menu")
    assert not {"sit_out", "pass_on", "final_now", "more_time", "code"} & ana.open_offers


def test_with_no_turn_time_quitting_says_that_the_game_waits_and_the_others_can_call_a_bot():
    world, people = company(4, players=4, turn_time=0, pause=0)
    emperor = people.pop(world.state.mover)
    emperor.do("menu")
    assert "So does the game, unless the others call in a bot" in emperor.offer("quit").about
    emperor.session.leave(keep_seat=True)
    world.clock.advance(60)
    name = emperor.session.details.name
    assert not world.game.saved.announced
    assert all(person.sees.bar.text.startswith(f"{name} is away.") for person in people)
    people[-1].do("stand_in", wait=5)
    assert world.moves and not people[0].sees.bar
    assert not at_table(world, name).session.me.stood_in


def test_no_bot_is_offered_for_a_link_that_has_only_just_dropped():
    world, (ana, bo, *_) = company(4, players=4, turn_time=0)
    bo.client.kill()
    world.clock.advance(9)
    ana.session.send(messages.CallStandIn("Bo"))
    world.settle()
    assert not ana.sees.bar and ana.client.refusals == ["needs_no_stand_in"]
    world.clock.advance(2)
    assert "stand_in" in ana.open_offers


def test_resuming_alone_brings_bots_in_even_with_no_turn_time():
    world, (ana, bo) = company(2, players=2, turn_time=0, pause=0, window=0.01)
    bo.client.kill()
    ana.wait_for("Resume or put away?")
    ana.do("resume")
    ana.client.autoplay(world.rng)
    world.clock.run_until(lambda: ana.session.over)
    assert not ana.session.over.abandoned


def test_somebody_who_sits_out_is_told_so_and_offered_to_be_dealt_in():
    world, (ana, bo) = company(2, bots=1, pause=0, window=0.01)
    bo.do("sit_out")
    assert (bo.page.items[0].name, bo.page.prompt.text) == ("deal_in", "You are sitting out.")
    ana.do("start")
    assert bo.page.watching == "You are sitting out." and bo.offer("deal_in").key
    ana.client.autoplay(world.rng)
    world.clock.run_until(lambda: bo.page.result)
    world.settle()
    assert bo.page.prompt.text == "You are sitting out." and "ready" not in bo.open_offers
    assert bo.offer("deal_in").key == "enter"
    bo.do("deal_in")
    ana.do("ready")
    assert "Bo" in world.game.saved.players


def test_the_code_stays_in_the_menu_and_a_television_does_not_show_it_after_a_removal():
    world, (ana, *_) = company(5, players=5, party=True, code="tulip")
    television = at_table(world, "TV", watch=True, code="tulip")
    assert "tulip" in television.words
    ana.do("remove", text="Di")
    assert "from the menu" in ana.sees.dialog.paragraphs[0].text
    ana.do("no")
    ana.do("menu")
    assert "code" in [item.name for item in ana.sees.dialog.items if not item.closed]
    ana.do("code")
    ana.answer("plum")
    assert world.options.code == "plum" and "plum" not in television.words
    assert "Ask a player" in television.sees.invitation.note
