"""The conversations that are recorded. None shows a fault that a later release should mend."""

from functools import cache

from tests.release import ours
from tests.release.conversation import Client, Conversation, HostedClient, HostedConversation

QUICK = {"window": 0.2, "pause": 0.0}
PARTY = ["Ana", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ida"]


@cache
def short_game(players, counts=1):
    """The shortest of some games that has every kind of move, and several seats raised early on."""

    def is_varied(game):
        moves = game["moves"]
        choice = any(move[0] == "ask" and len(move[2]) > 1 for move in moves[:3])
        enough = sum(move[0] == "ask" for move in moves) >= counts
        return choice and enough and len({move[0] for move in moves}) == 5

    games = (ours.played_game(players, seed) for seed in range(200))
    return min(filter(is_varied, games), key=lambda game: len(game["moves"]))


def entry(record, date, league=""):
    return {"record": record, "about": {"date": 1.7e9 + date, "league": league}}


def two_players():
    """With the memory aid, a reconnection, and a rematch that is abandoned."""
    game = short_game(2)
    talk = Conversation(QUICK | {"players": 2, "memory_aid": True}, [game, game | {"moves": []}])
    ana, bo = clients = [Client(talk, name) for name in game["players"]]
    talk.play(clients, game, until=3)
    bo.cut()
    bo.connect()
    talk.play(clients, game)
    for client, agree in [(bo, True), (bo, False), (ana, True), (bo, True)]:
        client.type({"start": agree})
    for client in clients:
        client.type({"abandon": True})
    return talk


def three_players():
    """With the dummy, a pause, and refused moves."""
    game = short_game(3)
    talk = Conversation(QUICK, [game])
    ana, bo, _ = clients = [Client(talk, name) for name in game["players"]]
    ana.type({"start": True})
    for line in ({"flip": 0}, {"raised": [1]}, {"start": True}, {"pause": True}, {"pause": False}):
        bo.type(line)
    talk.play(clients, game)
    return talk


def four_players():
    game = short_game(4)
    talk = Conversation(QUICK | {"players": 4, "wins": 1}, [game])
    talk.play([Client(talk, name) for name in game["players"]], game)
    return talk


def lobby():
    talk = Conversation({"code": "plum"})
    ana, bo, cy = (Client(talk, name, code="plum") for name in ("Ana", "Bo", "Cy"))
    Client(talk, "Zoé", code="plum", watch=True)
    Client(talk, "Eli", code="pear")
    options = {"code": "plum", "window": 5.0, "turn_time": 0.0, "bot_level": "hard", "wins": 2}
    ana.request("configure", options=options)
    bo.request("configure", options={"code": "plum"})
    bo.type({"say": "ça\x1b va"})
    bo.type({"start": True})
    bo.type({"nonsense": 1})
    talk.ask("browser", {"type": "browse", "version": 1})
    talk.ask(
        "impostor", {"type": "hello", "version": 1, "name": "Bo", "token": "x" * 16, "code": "plum"}
    )
    ana.type({"remove": "Nobody"})
    ana.type({"remove": cy.name})
    bo.type({"leave": True})
    return talk


def league():
    """Each end has a game that the other lacks."""
    ours_only, theirs, both = (entry(short_game(4), date, "Midi") for date in range(3))
    talk = Conversation({"league": "Midi"}, archive=[theirs, both])
    Client(talk, "Ana", archive=[ours_only, both])
    Client(talk, "Bo")
    return talk


def onlookers():
    """Reactions, pointing, and the guesses of a watcher who came late."""
    game = short_game(4, counts=4)
    talk = Conversation(QUICK | {"players": 4}, [game])
    emperor = first_emperor(game)
    talk.unrecorded = set(game["players"]) - {emperor}
    clients = [Client(talk, name) for name in game["players"]]
    first = next(client for client in clients if client.name == emperor)
    for reaction in ("laugh", "gasp", "doubt", "clap", "hurry", "phew", "yawn"):
        first.type({"react": reaction})
        talk.clock.advance(1)
    first.type({"point": first.last["position"]["legal"][0]})
    flip = next(step for step, move in enumerate(game["moves"]) if move[0] == "flip")
    talk.play(clients, game, until=flip)
    zoe = Client(talk, "Zoé", watch=True)
    first.type({"point": first.last["position"]["legal"][-1]})
    zoe.type({"guess": 0})
    talk.play(clients, game, until=len(game["moves"]) - 1, in_count=lambda: guess(zoe))
    for client in clients:
        client.type({"abandon": True})
    return talk


def guess(watcher):
    """Guess the seat opposite the Emperor."""
    view = watcher.last["position"]["view"]
    watcher.type({"guess": (view["emperor"] + 2) % len(view["seats"])})


def first_emperor(game):
    talk = Conversation({"players": len(game["players"])}, [game])
    clients = [Client(talk, name) for name in game["players"]]
    return next(client.name for client in clients if client.last["position"]["legal"])


def reading():
    """One person sits out, the others are ready, and the opening waits for a reader."""
    talk = Conversation({"pause": 0.5}, [short_game(2) | {"moves": []}])
    talk.unrecorded = {"Ana"}
    ana, bo, cy = (Client(talk, name) for name in ("Ana", "Bo", "Cy"))
    for out in (True, False, True):
        cy.type({"sit_out": out})
    for ready in (True, False):
        bo.type({"ready": ready})
    ana.type({"start": True})
    for reads in (True, False):
        bo.request("read", game=bo.reports["deal"]["game"], reading=reads)
    return talk


def marks():
    """Each end has marks that the other lacks, and one is of a kind that neither knows."""
    games = [entry(short_game(4), date, "Midi") for date in range(3)]

    def mark(kind, date, **more):
        return {"kind": kind, "league": "Midi", "author": "Bo", "date": 1.7e9 + date, **more}

    both = mark("season", 0.5, subject="Été")
    theirs = [mark("strike", 10, subject=ours.game_id(games[1])), mark("match", 11, names=["Cy"])]
    ours_only = [mark("merge", 12, names=["Di", "Cy"]), mark("toast", 13)]
    talk = Conversation({"league": "Midi"}, archive=[*games, both, *theirs])
    Client(talk, "Ana", archive=[*games, both, *ours_only])
    talk.clock.advance(0.5)
    Client(talk, "Bo", archive=games)
    return talk


def tables_of(clients):
    """A party's clients, by the game that they are in."""
    tables = {}
    for client in clients:
        tables.setdefault(client.reports["deal"]["game"], []).append(client)
    return tables


def party():
    """A timed round at two tables. A watcher picks a table, and the final is called."""
    games = {4: short_game(4), 5: short_game(5)}
    talk = Conversation(QUICK | {"party": True, "minutes": 30.0}, list(games.values()))
    talk.unrecorded = set(PARTY)
    clients = [Client(talk, name) for name in PARTY]
    zoe = Client(talk, "Zoé", watch=True)
    clients[0].type({"start": True})
    tables = tables_of(clients)
    for game in sorted(tables, key=lambda game: -len(tables[game])):
        zoe.request("watch", game=game)
    for final in (False, True):
        clients[0].request("reschedule", final=final)
    for table in sorted(tables.values(), key=len):
        talk.play(table, games[len(table)])
    # Lots choose some of the finalists, so the recording ends before their deal.
    last_deal = max(i for i, line in enumerate(talk.lines) if "players" in line.get("report", ()))
    talk.lines = talk.lines[:last_deal]
    talk.unrecorded.add("Zoé")
    return talk


def handover():
    """The table is offered, declined, withdrawn, and then moved in mid-game."""
    game = short_game(3) | {"moves": []}
    talk = HostedConversation(QUICK, [game])
    ana = HostedClient(talk, "Ana", options=QUICK | {"code": "plum"}, flags=["code"])
    bo, cy = (HostedClient(talk, name, code="plum") for name in ("Bo", "Cy"))
    bo.type({"hand_over": "Cy"})
    bo.type({"take_over": True})
    ana.type({"hand_over": "Cy"})
    cy.type({"take_over": False})
    ana.type({"hand_over": "Cy"})
    ana.type({"hand_over": ""})
    ana.type({"start": True})
    ana.type({"hand_over": "Bo", "now": True})
    bo.type({"take_over": True})
    table = ana.reports["roster"]["lineage"][0]
    bo.connect()
    talk.clock.advance(0.3)
    for client in (cy, ana):
        client.connect()
    hello = next(line["request"] for line in talk.lines if "request" in line)
    late = {key: hello[key] for key in ("type", "version", "features")}
    talk.ask("Di", late | {"name": "Di", "token": "x" * 16, "was_at": table}, "Ana")
    return talk


def leaving_host():
    """The host passes the table on from its lobby, and does not follow."""
    talk = HostedConversation(QUICK)
    ana, bo = (HostedClient(talk, name) for name in ("Ana", "Bo"))
    ana.type({"hand_over": "Bo", "leaving": True})
    bo.type({"take_over": True})
    bo.connect()
    talk.clock.advance(0.3)
    return talk


def inheritance():
    """Somebody misses a game's end. The host then drops out, and returns to a moved table."""
    game = short_game(4)
    talk = HostedConversation(QUICK | {"players": 4}, [game])
    talk.unrecorded = {"Di"}
    ana, bo, cy, di = clients = [HostedClient(talk, name) for name in game["players"]]
    talk.play(clients, game, until=len(game["moves"]) - 1)
    absent = cy if bo.last["position"]["legal"] else bo
    absent.cut()
    talk.play([client for client in clients if client is not absent], game)
    absent.connect()
    talk.offline.add("Ana")
    for client in (bo, cy, di):
        client.cut()
    talk.clock.advance(10)
    bo.type({"take_over": True})
    bo.connect()
    talk.clock.advance(1)
    for client in (cy, di):
        client.connect()
    talk.offline.clear()
    talk.clock.advance(2)
    ana.connect()
    return talk
