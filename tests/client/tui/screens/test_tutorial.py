"""The tutorial, followed from what the screen says."""

from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.tui.screens.tutorial import TutorialScreen
from kinapa.client.tui.toolkit.scenes import Scenes
from kinapa.protocol import messages
from tests.support.clock import FakeClock
from tests.support.screen import Screen, sit
from tests.support.world import World

WALK = [
    ("Welcome!", "enter"), ("ask for 7", "c"), ("A raised hand says", "enter"),
    ("give the kennel 8", "e"), ("Flip a.", "a"), ("Flip b", "b"), ("Crown Médor", "3"),
    ("will ask for 6", "enter"), ("Your hand is DOWN", "up"), ("your Sheep shows", "enter"),
    ("will ask for 3", "enter"), ("Your hand is DOWN", " "), ("The crown is back", "b"),
    ("Draw from Pistache", "4"), ("Give back the cat 1", "a"), ("Try c", "c"),
    ("Ask for 3 again", "b"), ("A demand finds a liar out", "enter"), ("Give the dog 2", "a"),
    ("Flip it to win", "b"), ("You have won", "enter"),
]  # fmt: skip


def tutorial():
    clock, done = FakeClock(), []
    scenes = Scenes(clock, Texts(), Settings())
    scenes.open(TutorialScreen(scenes, "Ana", lambda: done.append(True)))
    return Screen(clock, scenes), done


def follow(screen, walk):
    for text, key in walk:
        screen.wait_for(text, within=30)
        screen.clock.advance(2)
        screen.tap(key)


def test_it_is_finished_by_doing_what_it_says():
    screen, done = tutorial()
    follow(screen, WALK)
    assert done and not screen.scenes.stack


def test_another_move_gets_a_nudge_and_a_missed_count_is_run_again():
    screen, done = tutorial()
    follow(screen, [WALK[0], ("ask for 7", "a"), ("this time ask for 7", "c"), *WALK[2:8]])
    follow(screen, [("Let's count again", "enter"), *WALK[8:]])
    assert done


def test_it_can_be_taken_in_the_lobby_and_gives_way_to_the_game():
    world = World()
    ana, bo, cy = world.join("Ana"), sit(world, "Bo"), sit(world, "Cy")
    for screen in (bo, cy):
        screen.press("l")
    follow(bo, WALK)
    assert "Bo you ✓ ready" in bo.words and "Welcome!" in cy.text
    ana.session.send(messages.Start())
    world.clock.advance(1)
    assert "game 1" in cy.text and len(cy.scenes.stack) == 1
