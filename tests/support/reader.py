"""A person at the plain front, who knows only what its lines say."""

import re

from kinapa.client.plain.front import TRAITS, PlainFront
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts


class Reader:
    def __init__(self, world, settings=None, language="en", brief=False):
        self.world, self.lines = world, []
        self.presenter = Presenter(world.clock, Texts(language), settings or Settings(), TRAITS)
        if brief:
            self.presenter.settings.choose_for_this_run(brief=True)
        self.front = PlainFront(self.presenter, self.lines.append)
        self._read = 0

    def sit(self, name, **how):
        self.client = self.world.join(name, settle=0, **how)
        self.session = self.client.session
        self.presenter.open(TableFlow(self.presenter, self.session))
        self.world.clock.advance(0.1)
        return self

    @property
    def text(self):
        return "\n".join(self.lines)

    def type(self, line, wait=0.02):
        """What is said in reply."""
        before = len(self.lines)
        self.front.read(line)
        self.world.clock.advance(wait)
        return "\n".join(self.lines[before:])

    def number(self, label):
        return re.findall(rf"^(\d+): .*{label}", self.text, re.MULTILINE)[-1]

    def react(self, rng):
        """Answer whatever has been asked since the last look."""
        news, self._read = "\n".join(self.lines[self._read :]), len(self.lines)
        if keys := re.findall(r"(?:^|; )(\d+\+?): ", news, re.MULTILINE):
            self.front.read(rng.choice(keys))
        elif "? Enter raises" in news:
            self.front.read(rng.choice(["", "", "both", "down"]))
