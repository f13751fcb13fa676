import re
from random import Random

from kinapa.client.net.discovery import SEARCH, FoundServer
from kinapa.client.plain.home import PlainHome
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.texts.lessons import STEPS
from kinapa.engine.moves import Ask, Flip, Give
from kinapa.engine.refusal import Refusal
from kinapa.launch.practice import private_session
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Listing
from kinapa.protocol.options import Options
from tests.support.world import World


class Visitor:
    """The home menu, with a launcher that leads into the in-memory world."""

    def __init__(self, name="", **options):
        self.world, self.lines, self.settings = World(**options), [], Settings()
        clock = self.world.clock
        self.home = PlainHome(
            clock, Texts(), self.settings, self, JoinDetails(name), self.lines.append
        )

    def type(self, line, wait=0.2):
        before = len(self.lines)
        self.home.read(line)
        self.world.clock.advance(wait)
        return "\n".join(self.lines[before:])

    def key(self, label):
        return re.findall(rf"^(\d+): .*{label}", "\n".join(self.lines), re.MULTILINE)[-1]

    def host(self, details, address=None):
        return self.world.join(details.name, code=details.code, settle=0).session

    join = host

    def practise(self, details):
        return private_session(self.world.clock, details, Options(bots=3), Random(0))

    def keep(self, finder):
        self.finder = finder
        return lambda: None

    def why_no_table(self):
        return Refusal("none_found")

    def usual_name(self):
        return "Ana"

    def still_needed(self):
        return False


def test_the_name_is_asked_once():
    visitor = Visitor()
    visitor.home.show()
    assert "your name" in visitor.type(visitor.key("Host"))
    assert "at most" in visitor.type("x" * 200)
    assert "At the table: Zoé" in visitor.type("Zoé")
    assert "1: Host a table" in visitor.type("leave")
    assert "At the table: Zoé" in visitor.type(visitor.key("Practise"))
    assert visitor.settings.chosen.name == "Zoé"
    visitor.type("quit")
    assert visitor.home.ended


def test_a_table_found_late_changes_no_number(monkeypatch):
    monkeypatch.delenv("KINAPA_DISCOVERY")  # this launcher never runs the finder
    visitor = Visitor("Bo", code="sesame")

    def announce(name):
        listing = Listing("main", name, 1, 0, False, True)
        visitor.finder.note(name, FoundServer(name, Address("192.0.2.7", 7457), (listing,)))

    visitor.home.show()
    announce("Ana")
    assert not visitor.home.listening
    visitor.world.clock.advance(SEARCH + 0.1)
    host = visitor.key("Host")
    announce("Cy")
    visitor.type("help")
    assert (visitor.key("Ana's table"), visitor.key("Host")) == ("1", host)
    assert "join code" in visitor.type(visitor.key("Cy's table"))
    assert "not this table's join code" in visitor.type("barley")
    assert "At the table: Bo" in visitor.type("sesame")


def test_the_tutorial_leads_to_a_practice_game():
    visitor = Visitor("Ana")
    home, clock = visitor.home, visitor.world.clock
    home.learn()
    lessons, session = home.table.lessons, home.table.session
    assert "Not in the tutorial" in visitor.type("pause")
    visitor.type("")
    assert "this time ask for 7" in visitor.type("3")
    missed = False
    for _ in range(500):
        move = STEPS[round(lessons.progress * (len(STEPS) - 1))].move
        if lessons.done:
            break
        if session.counting and session.count.seats and not missed:
            missed = True
            clock.run_until(lambda: lessons.waiting)
            assert visitor.type("") == "Press Enter to go on."  # late, so it skips nothing
        elif lessons.waiting or (session.counting and session.count.seats):
            visitor.type("")
        elif session.legal and isinstance(move, Ask):
            visitor.type(str(move.number))
        elif session.legal and isinstance(move, Give | Flip):
            visitor.type(move.card if isinstance(move, Give) else str(move.index + 1))
        elif session.legal:
            visitor.type(visitor.key(session.deal.players[move.seat]))
        clock.advance(1)
    assert lessons.done
    assert all(step.say in visitor.lines for step in STEPS if step.say)
    assert "You win!" in visitor.lines
    assert "A game begins" in visitor.type("start")
