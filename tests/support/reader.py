"""A person at the plain front, who knows only what its lines say."""

import re

from kinapa.client.plain.table import PlainTable
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts


class Reader:
    def __init__(self, world, name, settings=None, **details):
        self.world, self.lines = world, []
        self.client = world.join(name, settle=0, **details)
        self.session = self.client.session
        self.table = PlainTable(self.session, Texts(), settings or Settings(), self.lines.append)
        self._read = 0
        world.clock.advance(0.1)

    @property
    def text(self):
        return "\n".join(self.lines)

    def type(self, line):
        """What is said in reply."""
        before = len(self.lines)
        self.table.read(line)
        self.world.settle()
        return "\n".join(self.lines[before:])

    def react(self, rng):
        """Answer whatever has been asked since the last look."""
        news, self._read = "\n".join(self.lines[self._read :]), len(self.lines)
        if keys := re.findall(r"(?:^|; )(\d+\+?): ", news, re.MULTILINE):
            self.table.read(rng.choice(keys))
        elif "? Enter raises" in news:
            self.table.read(rng.choice(["", "", "both", "down"]))
