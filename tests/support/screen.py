"""The full screen without a terminal, at a table of the in-memory world."""

from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.tui.screens.full_screen import TRAITS, FullScreen
from kinapa.client.tui.toolkit.keys import REPEAT_DELAY
from kinapa.engine import cards
from kinapa.engine.setup import Setup
from tests.support.world import World

# Ana starts. Bo has the other 7, and the first object fits a pair of them.
FOUR = Setup(
    4,
    False,
    (
        ("1a", "3s", "7a", "8s"),
        ("2a", "4a", "5a", "7s"),
        ("1s", "2s", "6a", "8a"),
        ("3a", "4s", "5s", "6s"),
    ),
    ("7-8", "1-2", "3-4", "5-6", "1-2", "7-8", "5-6", "3-4"),
)


def rig(world, setup):
    """Every game at this world's tables is dealt as `setup` says."""

    def shuffle(pile):
        dealt = [card for layer in zip(*setup.deal, strict=True) for card in layer]
        pile[:] = dealt if cards.MANEKI_NEKO in pile else setup.objects

    world.chance.shuffle = shuffle


class Screen:
    def __init__(self, clock, presenter, size=(80, 24)):
        self.clock, self.presenter, self.size = clock, presenter, size
        self.front = FullScreen(presenter)

    @property
    def depth(self):
        return self.front.depth

    @depth.setter
    def depth(self, bits):
        self.front._depth = bits

    @property
    def light(self):
        return self.front.light_terminal

    @light.setter
    def light(self, light):
        self.front.light_terminal = light

    @property
    def page(self):
        return self.presenter.description.page

    @property
    def canvas(self):
        return self.front.draw(*self.size)

    @property
    def text(self):
        return self.canvas.text()

    @property
    def words(self):
        """The text on one line, so that a sentence is found wherever it wraps."""
        return " ".join(self.text.replace("│", " ").replace("█", " ").split())

    def tap(self, *keys, gap=0.01):
        for key in keys:
            self.front.press(key)
            self.clock.advance(gap)

    def press(self, *keys):
        """As a person would, with time between presses."""
        self.tap(*keys, gap=REPEAT_DELAY + 0.01)

    def click(self, text, gap=REPEAT_DELAY + 0.01):
        lines = self.text.splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        self.front.click(lines[y].index(text) + len(text) // 2, y)
        self.clock.advance(gap)

    def look(self):
        """Take in what has just changed."""
        self.clock.advance(TRAITS.reaction_time + 0.01)

    def wait_for(self, text, within=120):
        for _ in range(int(within / 0.1)):
            if text in self.words:
                return
            self.clock.advance(0.1)
        raise AssertionError(f"{text!r} never showed:\n{self.text}")


def show(clock, flow, *facts, language="en"):
    presenter = Presenter(clock, Texts(language), Settings(), TRAITS)
    presenter.open(flow(presenter, *facts))
    screen = Screen(clock, presenter)
    screen.look()
    return screen


def sit(world, name, size=(80, 24), language="en", newcomer=False, **how):
    client = world.join(name, settle=0, **how)
    presenter = Presenter(client.clock, Texts(language), Settings(), TRAITS)
    presenter.remember(
        knows_reserves=not newcomer, knows_dummy=not newcomer, knows_teams=not newcomer
    )
    presenter.open(TableFlow(presenter, client.session))
    world.clock.advance(0.1)
    screen = Screen(world.clock, presenter, size)
    screen.client, screen.session = client, client.session
    return screen


def table(setup=FOUR, names=("Ana", "Bo", "Cy", "Di"), **options):
    """A world, and the screens of people who have seen their game start."""
    world = World(players=len(names), **options)
    rig(world, setup)
    screens = [sit(world, name) for name in names]
    screens[0].look()
    return world, screens
