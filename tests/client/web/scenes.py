"""Descriptions of every page, dialog and moment, recorded from real tables on the fake clock."""

from random import Random

from msgspec.structs import replace

from kinapa.client.history.marking import Marker
from kinapa.client.presenter.core.description import GamePage, JoinPage, LobbyPage, ScoresPage
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.web.guest import TRAITS
from kinapa.engine.bots import Normal
from kinapa.protocol import messages
from tests.client.web.pages import Page, WebWorld
from tests.support.entries import entry
from tests.support.fake_page import as_sent
from tests.support.person import Person
from tests.support.world import Client

LONG_NAMES = (
    "Marie-Charlotte",
    "Marie-Christine",
    "Jean-Baptiste de la Tour",
    "WOLFGANGAMADEUSWUNDERBAR",
    "Alexandre",
    "Alexandre B",
    "Bo",
    "Anne-Sophie Lefèvre",
)
NAMES = (*LONG_NAMES, *(f"Collègue du bureau {number}" for number in range(1, 57)))
OF_PEOPLE = ("scores", "standings", "recap", "last_result", "choose_to_remove")
# These dialogs are alike at every size of table, so one size is enough for them.
OTHER_DIALOGS = ("menu", "help", "advice", "rename", "preferences", "code", "leave")
OF_THE_MENU = ("preferences", "choose_to_remove", "code", "leave")


def name_of(description):
    """Descriptions with one name have one layout."""
    page = description.page
    name = type(page).__name__
    if isinstance(page, ScoresPage):
        name = "podium" if page.podium else "final next" if page.finalists else "between rounds"
    elif isinstance(page, LobbyPage):
        name = "lobby after games" if page.standing else "lobby" if page.people else "empty lobby"
    elif isinstance(page, GamePage):
        name = _game_scene(page)
    if description.dialog:
        return f"dialog {description.dialog.title}"
    return f"{name} with a bar" if description.bar else name


def _game_scene(page):
    lesson = "lesson, " if page.lesson else ""
    if page.count and page.count.state != "coming":
        return (
            lesson + f"{page.count.state} count" + ("" if page.count.answer else " of the others")
        )
    if page.moment:
        return lesson + ("moment" if lesson else f"moment {page.moment.kind}")
    if page.turn:
        return f"{lesson}turn among {page.turn.among}" + (", signal" if page.turn.signal else "")
    return lesson + ("result" if page.result else "waiting")


def _wordiness(description):
    page = description.page
    if description.dialog or not isinstance(page, GamePage):
        return len(repr(description.dialog or page)) + len(description.title)
    moment = page.moment
    told = (moment.headline, moment.detail, moment.aside, moment.large) if moment else ()
    texts = *told, page.happened.text, page.prompt.text, page.hint.text, page.lesson
    cards = sum(bool(card.card) for seat in page.seats for card in seat.cards) + len(page.hand)
    return sum(map(len, texts)) + 10 * cards + len(description.title) + len(repr(page.result))


class Viewer(Person):
    """Somebody at the page, of whose descriptions the wordiest of each kind is kept."""

    def __init__(self, world, name, language, television=False):
        details = JoinDetails(name, code=world.defaults.code, watch=television)
        if television:
            details.television, details.via = True, ("password", "192.0.2.9")
        self.client = Client(world, details, delay=0.0005)
        self.world, self.clock, self.session = world, world.clock, self.client.session
        self.presenter = Presenter(self.client.clock, Texts(language), Settings(), TRAITS)
        self.scenes = {}
        self.presenter.listeners.append(self._keep)
        self.client.connect()
        self.presenter.open(TableFlow(self.presenter, self.session, seat_code="WMW8WM"))
        self.clock.advance(0.1)

    def _keep(self):
        description = self.sees
        name, length = name_of(description), _wordiness(description)
        if length > self.scenes.get(name, (-1,))[0]:
            self.scenes[name] = length, description, self.presenter.now()

    def glance(self):
        """Most viewers are paused to save time, and look only at their own turn."""
        if self.presenter.paused:
            self.presenter.resume()
            self.presenter.pause()

    def open_dialogs(self, names):
        for name in names:
            if name in OF_THE_MENU:
                self.do("menu")
            if name in self.open_offers and (name != "leave" or self.offer(name).about):
                self.do(name)
            if self.sees.dialog:
                self.do("cancel")

    def recorded(self):
        return {name: (description, at) for name, (_, description, at) in self.scenes.items()}


def play_slowly(viewer, rng):
    """Each move waits for its telling, so that every moment is described."""
    client, session, bot = viewer.client, viewer.session, Normal(0, rng)

    def move(position):
        if session.roster.paused_by:
            client.clock.call_later(0.5, lambda: move(position))
        elif session.position.step == position.step and session.legal:
            viewer.glance()
            session.play(bot.move(position.view, session.legal))

    def answer(count):
        if session.count is count and session.counting:
            session.raise_seats(seat for seat in count.seats if rng.random() < 0.75)

    def hear(news):
        nonlocal bot
        if isinstance(news, messages.Deal) and news.you is not None:
            bot = Normal(news.you, rng)
        elif isinstance(news, messages.Position) and session.you is not None:
            bot.see(news.view)
            client.clock.call_later(session.until(news.ready_at) + 2, lambda: move(news))
        elif isinstance(news, messages.Count):
            client.clock.call_later(session.until(news.start) + 0.05, lambda: answer(news))

    session.listeners.append(hear)


def table_scenes(players, language, **options):
    """What the first player, another player and a television see, from the lobby to the podium."""
    party = players > 8
    goal = {"party": True, "rounds": 1} if party else {"wins": 2 if players < 5 else 1}
    options |= {"league": "Bureau du troisième", "code": "coquelicot", "window": 0.2, "pause": 0.05}
    world, rng = WebWorld(players, **goal, **options), Random(players)
    world.keeps_reports = False
    television = Viewer(world, "TV 1234", language, television=True)
    viewers = [first := Viewer(world, NAMES[0], language)]
    for name in NAMES[1:players]:
        viewers.append(other := Viewer(world, name, language))
        other.presenter.remember(knows_reserves=True, knows_dummy=True, knows_teams=True)
        other.presenter.pause()
        lobby, other.scenes = {"beginner's lobby": (other.sees, 0)}, first.scenes
    if players == 8:
        other.presenter.resume()
        for viewer in (first, other):
            viewer.open_dialogs(["more_options"])
        other.presenter.pause()
    first.open_dialogs(["change_teams"])
    for viewer in viewers:
        play_slowly(viewer, rng)
    other.session.say("Je ne mens jamais, tout le monde ici le sait depuis très longtemps !")
    first.do("start", wait=0.01)
    first.do("pause")
    if first.sees.dialog:
        first.do("go_on")
    dialogs = OF_PEOPLE + OTHER_DIALOGS * (players == 8)
    first.open_dialogs(dialogs)
    first.do("resume")
    while not world.table.state.match.champions:
        world.clock.run_until(lambda: not world.playing)
        world.clock.advance(5)
        for viewer in viewers:
            if not world.playing and not world.table.state.match.champions and not party:
                viewer.session.send(messages.Ready(True))
        world.clock.advance(0.1)
    first.open_dialogs(dialogs)
    first.do("lobby")
    Page(world, watch=True, key="c")  # It lacks the code, so the first player is asked.
    first.do("back")
    return first.recorded() | lobby, television.recorded()


def joining_scenes(language):
    """The form and its errors, a seat that is taken, and the tutorial's chapters."""
    world = WebWorld(code="coquelicot")
    learner = Viewer(world, NAMES[0], language)
    learner.presenter.remember(knows_reserves=True, knows_dummy=True, knows_teams=True)
    scenes = {}

    def keep(name):
        scenes[name] = page.link._guest.presenter.description, 0

    page = Page(world, language=language)
    keep("bare form")
    page.act(page.page["name"]["submit"], NAMES[0], "wrong")
    keep("form")
    page.act(page.page["name"]["submit"], NAMES[0], "coquelicot")
    keep("name taken")
    page.do("claim")
    page.act(page.shown["dialog"]["field"]["submit"], "ZZZZZZ")
    keep("seat code")
    page.act(page.shown["dialog"]["cancel"])
    learner.client.stall()
    page.wait(5)
    page.do("ask_entry")
    keep("asking to be let in")
    learner.client.offline = False
    page.wait(5)
    learner.presenter.remember(discreet=True)
    learner.do("learn")
    _take_lesson(learner)
    scenes["hidden cards"] = learner.recorded()["lesson, open count"]
    learner.presenter.remember(discreet=False)
    learner.scenes.clear()
    learner.do("learn")
    for chapter in ("", "2", "3", "4"):
        if chapter:
            learner.do("menu")
            learner.presenter.act(next(o.id for o in learner.sees.dialog.items if o.key == chapter))
        _take_lesson(learner)
        if not isinstance(learner.page, GamePage):
            learner.do("learn")
    return scenes | {k: v for k, v in learner.recorded().items() if k.startswith("lesson")}


def league_scenes(language):
    """The form with the league's members, each of its pages, a replay and a season's end."""
    rng, world = Random(0), WebWorld(league="Bureau du troisième")
    for number in range(60):
        winner, *others = rng.sample(NAMES[:12], 8 if number == 59 else 5)
        date = world.clock.date() - 7200 * (60 - number)
        world.archive.add(entry(date, winner, others, league=world.options.league))
    page, scenes = Page(world, language=language), {}
    television = Page(world, language=language, watch=True, key="e")

    def keep(name, page=page):
        presenter = page.link._guest.presenter
        return {name: (presenter.description, presenter.now())}

    scenes |= keep("form with members")
    page.act(page.page["name"]["submit"], NAMES[0])
    for name in (
        "league_pages",
        "cancel",
        "my_page",
        "back",
        "ladder",
        "back",
        "summary",
        "back",
        "history",
    ):
        page.act(page.shown["dialog"]["cancel"]) if name == "cancel" else page.do(name)
        scenes |= keep(name) if name not in ("cancel", "back") else {}
    page.act(page.page["grid"]["rows"][0]["offers"][0])
    for name in ("next", "later_bluff", "eyes", "last"):
        page.do(name)
        scenes |= keep(f"replay, {name}")
    page.do("back")
    page.do("back")
    Marker(world.archive, world.options.league, "Bo", world.clock.date()).season("Printemps 2027")
    page.wait(7)
    return scenes | keep("season's end"), keep("season's end", television)


def _take_lesson(learner):
    rng = Random(0)
    for _ in range(600):
        page = learner.page
        if not isinstance(page, GamePage):
            return
        if page.turn and "go_on" not in learner.open_offers:
            learner.presenter.act(rng.choice(page.turn.moves).offer.id)
        elif page.count and page.count.answer:
            learner.presenter.act(rng.choice([page.count.answer.up, page.count.answer.down]).id)
            learner.clock.advance(4)
        elif "go_on" in learner.open_offers:
            learner.do("go_on")
        learner.clock.advance(0.5)


def must_show(description, television):
    """The texts that are needed now, and so must be in view with no scrolling."""
    page = description.page
    if description.dialog:
        return [description.dialog.title]
    texts = [description.title.rstrip("█░"), description.bar and description.bar.text]
    if isinstance(page, JoinPage):
        texts += [page.name_label, page.name.submit.label, page.code and page.code.error]
    elif isinstance(page, ScoresPage):
        texts += [page.headline, page.finalists, page.prompt and page.prompt.text]
        texts += [place.name for place in page.podium] + [award.names for award in page.awards]
        texts += [row.person for row in page.grid.rows if television]
    elif isinstance(page, GamePage):
        texts += [page.prompt.text, page.lesson, page.result and page.result.headline]
        texts += [row.person for row in page.scores.rows] if television and page.scores else []
    elif isinstance(page, LobbyPage) and television:
        texts += [page.prompt.text, *(person.name for person in page.people)]
    elif isinstance(page, LobbyPage) and page.items[0].name != "start":
        texts += [page.prompt.text, *(item.label for item in page.items if item.name == "learn")]
    return [text.strip() for text in texts if text]


def for_page(scenes, television):
    """Each count is stretched, so that it stays open while it is looked at."""
    sent = []
    for name, (description, at) in sorted(scenes.items()):
        page = description.page
        if isinstance(page, GamePage) and page.count:
            count = replace(page.count, start=at - 1, end=at + 9)
            description = replace(description, page=replace(page, count=count))
        description = replace(description, log=description.log[-6:])
        shown = must_show(description, television)
        sent.append({"name": name, "description": as_sent(description), "at": at, "shown": shown})
    return sent
