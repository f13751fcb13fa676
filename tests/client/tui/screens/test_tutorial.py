"""The tutorial, followed by keys from what the screen says."""

from kinapa.client.presenter.tutorial.flow import TutorialFlow
from tests.support.clock import FakeClock
from tests.support.screen import show


def test_enter_and_space_go_on_and_a_lesson_shows_beside_the_table():
    screen = show(FakeClock(), TutorialFlow, "Ana")
    for text, key in (("Welcome!", " "), ("ask for 7", "c"), ("A raised hand says", "enter")):
        screen.wait_for(text, within=30)
        screen.clock.advance(2)
        screen.tap(key)
    screen.wait_for("give the kennel 8", within=30)
    assert "EMPEROR" in screen.text
