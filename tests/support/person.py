"""A person at the presenter, with no front: they read descriptions and take offers."""

import msgspec

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.presenter import FrontTraits, Presenter
from kinapa.client.presenter.entry.home import HomeFlow
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from tests.support.launcher import FakeLauncher

TRAITS = FrontTraits(("bell", "discreet"))


def parts(value):
    """Everything in a description, the dialog's parts first."""
    yield value
    if isinstance(value, msgspec.Struct):
        for name in sorted(value.__struct_fields__, key=lambda name: name != "dialog"):
            yield from parts(getattr(value, name))
    elif isinstance(value, tuple):
        for item in value:
            yield from parts(item)


class Person:
    def __init__(self, world, settings=None, language="en", clock=None):
        self.world, self.clock = world, world.clock
        texts = Texts(language)
        self.presenter = Presenter(clock or world.clock, texts, settings or Settings(), TRAITS)

    @property
    def sees(self):
        return self.presenter.description

    @property
    def page(self):
        return self.sees.page

    @property
    def words(self):
        return " ".join(part for part in parts(self.sees) if isinstance(part, str))

    @property
    def open_offers(self):
        return {
            part.name for part in parts(self.sees) if isinstance(part, Offer) and not part.closed
        }

    def offer(self, name, label=""):
        offers = [part for part in parts(self.sees) if isinstance(part, Offer)]
        found = [offer for offer in offers if offer.name == name and label in offer.label]
        assert found, f"no {name} among {sorted({offer.name for offer in offers})}"
        return found[0]

    def do(self, name, label="", text="", wait=0.05):
        self.presenter.act(self.offer(name, label).id, text)
        self.clock.advance(wait)

    def answer(self, text):
        self.presenter.act(self.sees.dialog.field.submit.id, text)
        self.clock.advance(0.1)

    def wait_for(self, text, within=120):
        self.clock.run_until(lambda: text in self.words, within)


def at_table(world, name, newcomer=False, language="en", **how):
    client = world.join(name, settle=0, **how)
    person = Person(world, language=language, clock=client.clock)
    person.client, person.session = client, client.session
    person.presenter.remember(
        knows_reserves=not newcomer, knows_dummy=not newcomer, knows_teams=not newcomer
    )
    person.presenter.open(TableFlow(person.presenter, client.session))
    world.clock.advance(0.1)
    return person


def at_home(world, folder=None, name=""):
    person = Person(world, Settings(folder))
    person.launcher = FakeLauncher(world, folder)
    person.presenter.open(HomeFlow(person.presenter, person.launcher, JoinDetails(name)))
    return person
