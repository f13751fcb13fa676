"""The tutorial, followed from what it says."""

import pytest

from kinapa.client.presenter.core.description import LobbyPage
from kinapa.protocol import messages
from tests.support.person import at_home, at_table
from tests.support.world import World

GO_ON, RAISE = ("go_on", ""), ("raise", "")
WALK = [
    ("Welcome!", GO_ON),
    ("want its basket: ask for 7", ("move", "ask for 7")),
    ("A raised hand says", GO_ON),
    ("give the kennel 8.", ("move", "kennel 8")),
    ("Flip a.", ("move", "object a")),
    ("Flip b", ("move", "object b")),
    ("Crown Médor", ("move", "Médor")),
    ("will ask for 6", GO_ON),
    ("Your hand is DOWN", RAISE),
    ("your Sheep shows", GO_ON),
    ("will ask for 3", GO_ON),
    ("Your hand is DOWN", RAISE),
    ("The crown is back", ("move", "ask for 3")),
    ("Draw from Pistache", ("move", "Pistache")),
    ("Give back the cat 1", ("move", "cat 1")),
    ("Try c", ("move", "object c")),
    ("Ask for 3 again", ("move", "ask for 3")),
    ("A demand finds a liar out", GO_ON),
    ("Give the dog 2", ("move", "dog 2")),
    ("Flip it to win", ("move", "object b")),
    ("You have won", GO_ON),
]


def follow(person, walk):
    for text, offer in walk:
        person.wait_for(text, within=30)
        person.clock.advance(2)
        person.do(*offer)


def test_it_is_finished_by_doing_what_it_says_and_leads_to_practice():
    ana = at_home(World(), name="Ana")
    ana.do("learn")
    follow(ana, WALK)
    assert isinstance(ana.page, LobbyPage) and ana.offer("first_game").value == "yes"


def test_another_move_gets_a_nudge_and_a_missed_count_is_run_again():
    ana = at_home(World(), name="Ana")
    ana.do("learn")
    wrong = (WALK[1][0], ("move", "ask for 1"))
    follow(ana, [WALK[0], wrong, ("this time ask for 7", WALK[1][1]), *WALK[2:8]])
    follow(ana, [("Let's count again", GO_ON), *WALK[8:]])
    assert isinstance(ana.page, LobbyPage)


CHAPTERS = {
    2: [
        ("At two", GO_ON),
        ("then ask for 8", ("move", "ask for 8")),
        ("reserve up first", ("reserve_up", "")),
        ("reserve up first", ("pick", "ask for 8")),
        ("Give the basket 3", ("move", "basket 3")),
        ("Flip a.", ("move", "object a")),
        ("Flip b.", ("move", "object b")),
        ("Crown your reserve", ("move", "your reserve")),
        ("your other seat", GO_ON),
    ],
    3: [
        ("At three", GO_ON),
        ("Raise it", ("signal_up", "")),
        ("Raise it", ("pick", "ask for 7")),
        ("Give the kennel 8", ("move", "kennel 8")),
        ("Flip b.", ("move", "object b")),
        ("name Minou", ("move", "seat Minou")),
        ("left a seat behind", GO_ON),
    ],
}


@pytest.mark.parametrize("players", CHAPTERS)
def test_the_lobby_says_that_the_rules_change_and_offers_their_chapter(players):
    ana = at_table(World(bots=players - 1), "Ana")
    assert "The rules change" in ana.page.rules_note
    ana.do("chapter")
    follow(ana, CHAPTERS[players])
    assert isinstance(ana.page, LobbyPage) and ana.session.me.ready


def test_a_table_of_teams_offers_the_chapter_on_covering_which_is_won_by_staying_down():
    ana = at_table(World(bots=5, teams=True), "Ana")
    ana.do("chapter")
    assert [seat.tag.text for seat in ana.page.seats] == ["Hearts", "Spades", "partner", "Spades"]
    walk = [
        ("In teams", GO_ON),
        ("Ask for 8", ("move", "ask for 8")),
        ("Give back the cat 1", ("move", "cat 1")),
        ("Flip a.", ("move", "object a")),
        ("Flip b.", ("move", "object b")),
        ("Crown Minou", ("move", "Minou")),
        ("Cover for your partner", GO_ON),
        ("Staying down can cover", RAISE),
        ("to cover, do nothing", GO_ON),
        ("your team has the 6 and the crown", GO_ON),
    ]
    follow(ana, walk)
    assert isinstance(ana.page, LobbyPage) and ana.session.me.ready


def test_it_can_be_taken_in_the_lobby_and_gives_way_to_the_game():
    world = World()
    ana, bo, cy = world.join("Ana"), at_table(world, "Bo"), at_table(world, "Cy")
    for person in (bo, cy):
        person.do("learn")
    follow(bo, WALK)
    assert bo.session.me.ready and "Welcome!" in cy.page.lesson
    ana.session.send(messages.Start())
    world.clock.advance(1)
    assert "game 1" in cy.sees.title and not cy.page.lesson
