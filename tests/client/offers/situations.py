"""Places from which an offer can be reached. Ana is at the front, and the others are at none."""

from contextlib import closing
from random import Random
from unittest.mock import Mock

from kinapa.client.history.marking import Marker
from kinapa.client.presenter.entry.guest import GuestFlow, seat_secret
from kinapa.client.presenter.entry.home import HomeFlow
from kinapa.client.presenter.entry.page_guest import PageGuestFlow
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.engine.moves import Crown
from kinapa.protocol import messages
from kinapa.storage.archive import Archive
from kinapa.storage.run_files import GatewayInfo
from tests.client.offers.fronts import AtPage
from tests.client.web.pages import Page, WebWorld
from tests.support.entries import Folder, entry
from tests.support.hosted import Hosted
from tests.support.launcher import FakeLauncher
from tests.support.screen import FOUR, rig
from tests.support.world import World

QUICK = {"window": 0.2, "pause": 0.05, "turn_time": 0}


def league_games():
    return [entry(day, "Bo", ("Anna", "Cy", "Di"), league="Lunch") for day in range(3)]


def seat(ana, world, names, newcomer=False, leagues=("Lunch",), **how):
    """They join in this order. `ana.others` has the others' sessions, by name."""
    ana.begin(world, Settings())
    ana.presenter.remember(
        knows_reserves=not newcomer, knows_dummy=not newcomer, knows_teams=not newcomer
    )
    ana.others = {}
    for name in names.split():
        client = world.join(name, settle=0, **how if name == "Ana" else {})
        if name == "Ana":
            ana.client, ana.session = client, client.session
            ana.presenter.open(TableFlow(ana.presenter, client.session, leagues=lambda: leagues))
        else:
            ana.others[name] = client.session
        world.settle()


def lobby(ana, names="Ana Bo", **options):
    seat(ana, World(**options), names)


def second(ana):
    lobby(ana, "Bo Ana")


def with_a_bot(ana):
    lobby(ana, bots=1)


def in_teams(ana):
    lobby(ana, bots=2, teams=True)


def no_league_yet(ana):
    seat(ana, World(), "Ana Bo", leagues=())


def hosting(ana):
    lobby(ana)
    ana.machine = Mock()
    ana.session.follower.attach(ana.machine, hosting=True)
    ana.presenter.refresh()


def with_phones(ana):
    hosting(ana)
    ana.presenter.browsers.append(ana.machine.open_link)
    ana.world.server.services.gateways["web"] = GatewayInfo(7459, "", "password", 1)
    ana.world.join("Cy")


def in_a_league(ana):
    world = World(archive=Folder(*league_games()), league="Lunch")
    seat(ana, world, "Ana Bo")
    world.clock.advance(1)


def counting_down(ana):
    lobby(ana, "Ana Bo Cy")
    for session in ana.others.values():
        session.send(messages.Ready(True))


def game(ana, names="Ana Bo Cy Di", newcomer=False, **options):
    """At four players, whoever came first is to ask."""
    world = World(players=len(names.split()), **{"turn_time": 0} | options)
    if world.defaults.players == 4:
        rig(world, FOUR)
    seat(ana, world, names, newcomer)
    world.clock.advance(0.1 if newcomer else 5)


def play_until(ana, done):
    rng, sessions = Random(0), [ana.session, *ana.others.values()]
    ana.presenter.pause()
    for _ in range(20_000):
        if done():
            ana.presenter.resume()
            return
        if not ana.world.playing and ana.session.until(ana.session.position.ready_at) < -2:
            next(it for it in sessions if it.has_controls).send(messages.Start(now=True))
        for session in sessions:
            if session.legal and session.until(session.position.ready_at) < -0.3:
                session.play(rng.choice(ana.world.sensible_moves(session)))
            elif session.counting:
                session.raise_seats(seat for seat in session.count.seats if rng.random() < 0.6)
        ana.clock.advance(0.1)
    raise AssertionError("the game never came to that")


def her_turn(phase, names="Ana Bo Cy Di", where=lambda legal: True):
    def situation(ana):
        game(ana, names, **QUICK)
        session = ana.session
        play_until(
            ana,
            lambda: session.legal and session.position.view.phase == phase and where(session.legal),
        )
        ana.clock.advance(3)

    situation.__name__ = f"her_turn_to_{phase}"
    return situation


def can_crown_the_dummy(legal):
    return any(isinstance(move, Crown) and move.player is not None for move in legal)


CROWNING_THE_DUMMY = her_turn("crown", "Ana Bo Cy", can_crown_the_dummy)


def told_a_move(ana):
    """Her next choice waits behind the telling of her count."""
    game(ana, window=0.2, pause=10)
    ana.clock.advance(60)
    ana.session.play(ana.session.legal[0])
    ana.clock.run_until(lambda: ana.world.moves)


def count(ana):
    game(ana, "Bo Ana Cy Di", window=60)
    ana.others["Bo"].play(ana.others["Bo"].legal[0])


def count_with_cards_hidden(ana):
    count(ana)
    ana.presenter.remember(discreet=True)


def watching_a_count(ana):
    world = World(players=4, window=60)
    rig(world, FOUR)
    seat(ana, world, "Bo Cy Di Ed Ana", watch=True)
    world.clock.advance(5)
    ana.others["Bo"].play(ana.others["Bo"].legal[0])


def duel(ana, **how):
    game(ana, "Ana Bo", **how)


def new_to_reserves(ana):
    duel(ana, newcomer=True)


def after_a_game(ana):
    game(ana, "Bo Ana Cy Di", **QUICK)
    play_until(ana, lambda: ana.session.over)
    ana.clock.advance(2)


def next_game(ana):
    after_a_game(ana)
    ana.others["Bo"].send(messages.Start(now=True))


def paused(ana):
    game(ana)
    ana.others["Bo"].send(messages.Pause(True))


def sitting_out(ana):
    second(ana)
    ana.session.sit_out(True)


def idle(ana):
    game(ana, window=0.2, pause=0.05, turn_time=5)
    ana.clock.run_until(lambda: ana.session.me.idle)


def one_has_gone(ana):
    game(ana)
    ana.others["Bo"].leave(keep_seat=True)


def party(ana, **how):
    world = World(party=True, players=10, minutes=30, turn_time=0)
    seat(ana, world, "Ana " + " ".join(f"P{n}" for n in range(9 + len(how))), **how)


def watching_a_party(ana):
    party(ana, watch=True)


def asked_to_let_in(ana):
    seat(ana, WebWorld(), "Ana")
    Page(ana.world, "Bo").drop(1)
    ana.guest = Page(ana.world, "Bo", key="b")
    ana.guest.do("ask_entry")


def with_heirs(ana, names="Ana Bo Cy", **options):
    seat(ana, Hosted(**options), names)
    for name, session in ana.others.items():
        session.send(messages.Volunteer(name, (7457,)))


def with_heirs_in_a_game(ana):
    with_heirs(ana, players=3)


def heir(ana):
    """The world's host is whoever is called Ana, so here she joins under another name."""
    world = Hosted()
    host = world.join("Ana").session
    ana.begin(world, Settings())
    ana.session = world.join("Bo", settle=0).session
    ana.presenter.open(TableFlow(ana.presenter, ana.session))
    world.settle()
    world.volunteer(ana)
    host.send(messages.OfferTable("Bo", now=True))


def guest(ana, name="", **options):
    world = WebWorld(**options)
    ana.begin(world, Settings())
    facts = ana.presenter, JoinDetails(name), "AAAAAA", world.services, "192.0.2.9"
    flow = PageGuestFlow(*facts, False) if isinstance(ana, AtPage) else GuestFlow(*facts)
    ana.others = {"Bo": world.join("Bo", code=world.defaults.code).session}
    if name:
        secret = seat_secret(world.services.secret, "BBBBBB")
        world.join(name, secret=secret).stall()
        world.clock.advance(5)
    flow.begin()


def league_world(*seasons):
    folder = Folder(*league_games())
    world = WebWorld(archive=folder, league="Lunch")
    for name in seasons:
        Marker(folder, "Lunch", "Bo", world.clock.date()).season(name)
    return world


def league_guest(ana, name="Bo", *seasons):
    ana.begin(world := league_world(*seasons), Settings())
    facts = ana.presenter, JoinDetails(name), "AAAAAA", world.services, "192.0.2.9"
    on_page = isinstance(ana, AtPage)
    (PageGuestFlow(*facts, False, league="Lunch") if on_page else GuestFlow(*facts)).begin()
    world.clock.advance(1)


def league_form(ana):
    league_guest(ana, "")


def season_over(ana):
    league_guest(ana, "Bo", "Spring")


def name_taken(ana):
    guest(ana, "Ana")


def home(ana):
    with closing(Archive(ana.folder)) as archive:
        for finished in league_games():
            archive.add(finished)
    world = World()
    ana.begin(world, Settings(ana.folder))
    ana.launcher = FakeLauncher(world, ana.folder)
    ana.choose_browser = Mock()
    ana.presenter.open(
        HomeFlow(ana.presenter, ana.launcher, JoinDetails("Ana"), ana.choose_browser)
    )


def table_found(ana):
    home(ana)
    ana.world.join("Bo")
    ana.launcher.announce()
