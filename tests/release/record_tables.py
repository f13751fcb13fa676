"""Records `server.db` at several moments, with what each person had last been told."""

import contextlib
import gzip

from tests.release import ours
from tests.release.conversation import HostedClient, HostedConversation
from tests.release.scenarios import PARTY, QUICK, guess, short_game, tables_of


def owned(store):
    """The second game of a league's match. Bo is away, Cy has left and Di was removed."""
    game = short_game(4, counts=4)
    options = QUICK | {"players": 4, "league": "Midi", "code": "plum", "wins": 3}
    talk = HostedConversation({}, [game, game], {"Ana": store})
    ana = HostedClient(talk, "Ana", options=options, flags=list(options))
    zoe = HostedClient(talk, "Zoé", code="plum", watch=True)
    bo, cy, di = (HostedClient(talk, name, code="plum") for name in ("Bo", "Cy", "Di"))
    clients = [ana, bo, cy, di]
    talk.play(clients, game, in_count=lambda: guess(zoe))
    for client in clients:
        client.type({"start": True})
    talk.play(clients, game, until=len(game["moves"]) - 4, in_count=lambda: guess(zoe))
    ana.type({"pause": True})  # or a bot would move for those who go
    bo.cut()
    cy.type({"leave": True})
    ana.type({"remove": "Di"})
    return talk, [ana, bo, zoe]


def _party(store):
    games = {4: short_game(4), 5: short_game(5)}
    options = QUICK | {"party": True, "rounds": 2, "league": "Midi"}
    talk = HostedConversation(options, list(games.values()), {"Ana": store})
    clients = [HostedClient(talk, name) for name in PARTY]
    clients[0].type({"start": True})
    small, large = sorted(tables_of(clients).values(), key=len)
    talk.play(small, games[4])
    return talk, clients, small, large


def party_in_round(store):
    """One table has finished the first round, and the other has not."""
    talk, clients, _, large = _party(store)
    talk.play(large, short_game(5), until=3)
    return talk, clients


def party_between_rounds(store):
    """The second round waits for somebody whose link has just dropped."""
    talk, clients, small, large = _party(store)
    absent = small[-1]
    talk.play(large, short_game(5), until=len(short_game(5)["moves"]) - 1)
    absent.cut()
    talk.play(large, short_game(5))
    return talk, [client for client in clients if client is not absent]


def _move_after_a_game(stores):
    game = short_game(4)
    talk = HostedConversation(QUICK | {"players": 4}, [game], stores)
    ana, bo, *_ = clients = [HostedClient(talk, name) for name in game["players"]]
    talk.play(clients, game)
    ana.type({"hand_over": "Bo"})
    bo.type({"take_over": True})
    bo.connect()
    talk.clock.advance(0.3)
    return talk, clients


def moved(store):
    """Ana's server, after the table went to Bo's."""
    talk, [ana, *_] = _move_after_a_game({"Ana": store})
    return talk, [ana]


def inherited(store):
    """Bo's server, before anybody else has claimed their place."""
    talk, [_, bo, *_] = _move_after_a_game({"Bo": store})
    return talk, [bo]


def record_table(scenario, target, scratch):
    """Writes the file, and gives each person's last hello and the reports that it must restore."""
    path = scratch / f"{scenario.__name__}.db"
    with contextlib.closing(ours.Store(path)) as store:
        talk, clients = scenario(store)
    target.mkdir(exist_ok=True)
    (target / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    hellos = {
        line["who"]: line for line in talk.lines if line.get("request", {}).get("type") == "hello"
    }
    first, people = clients[0], {}
    for name, line in hellos.items():
        once = ("inherits", "flags")  # a client says these only until it is welcomed
        people[name] = {"hello": {k: v for k, v in line["request"].items() if k not in once}}
    for client in clients:
        kinds = ["moved"] if "moved" in client.reports else ["deal", "position"]
        if kinds == ["moved"] or first.reports["roster"].get("playing"):
            people[client.name] |= {kind: client.reports[kind] for kind in kinds}
    roster = first.reports["roster"]
    return {"server": hellos[first.name]["server"], "roster": roster, "people": people}
