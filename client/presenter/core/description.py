"""All that a front shows and offers at one instant.

Every text is translated, and safe to print. There are no cells, colours or HTML. Times are on the
server's clock, which `Presenter.now` reads. A front acts by passing an offer's `id` to
`Presenter.act`, and by nothing else.
"""

from typing import Any, Literal

from msgspec import field

from kinapa.client.presenter.core.parts import Badge as Badge
from kinapa.client.presenter.core.parts import Bar as Bar
from kinapa.client.presenter.core.parts import CountMark as CountMark
from kinapa.client.presenter.core.parts import Dialog as Dialog
from kinapa.client.presenter.core.parts import Field as Field
from kinapa.client.presenter.core.parts import Grid as Grid
from kinapa.client.presenter.core.parts import LogLine as LogLine
from kinapa.client.presenter.core.parts import Offer as Offer
from kinapa.client.presenter.core.parts import Part
from kinapa.client.presenter.core.parts import Plot as Plot
from kinapa.client.presenter.core.parts import Row as Row
from kinapa.client.presenter.core.parts import StandingsPanel as StandingsPanel
from kinapa.client.presenter.core.parts import Text as Text
from kinapa.client.texts.narration import Tone as Tone
from kinapa.engine.cards import Card, Object
from kinapa.protocol.durations import MomentKind as MomentKind
from kinapa.protocol.messages import ReactionKind as ReactionKind

CardKind = Literal["cat", "basket", "dog", "kennel"]
Among = Literal["cards", "seats", "objects"]
AwardKind = Literal["liar", "caught", "memory", "guesser", "streak", "games"]


# A game


class Choice(Part, frozen=True):
    """What picking a card, a seat or an object does. A closed one answers with its reason."""

    offer: Offer
    point: str = ""  # the id that moves the pointer here, if it is open
    pointed: bool = False
    move: dict[str, Any] | None = None  # as records spell it, if the pick makes a whole move
    words: tuple[str, ...] = ()  # that name it in a typed line, the usual one first


class CardInfo(Part, frozen=True):
    card: Card | None = None  # None for a back, which has nothing else but a choice
    number: int = 0
    kind: CardKind | None = None
    word: str = ""
    mark: Text | None = None  # that it is new, part of a pair, or seen by all
    choice: Choice | None = None
    lit: bool = False  # it bears the number that is being asked for
    new: bool = False  # it has come since the last count


class Bubble(Part, frozen=True):
    """A reaction or a line of chat, over its sender's seat for a moment."""

    text: str
    start: float
    reaction: ReactionKind | None = None


class SeatInfo(Part, frozen=True):
    name: str
    cards: tuple[CardInfo, ...]
    spoken: str  # all of this seat, as a sentence
    pairs_to_win: int
    title: str = ""  # where there is no room for a tag: it tells a reserve from its owner's hand
    tag: Text | None = None  # such as "you", "reserve" or "away"
    reserve: bool = False
    held: bool = False  # by the reader, so its cards are the page's `hand`
    emperor: str = ""  # this and the next two are the words for them, or nothing
    sheep: str = ""
    fox: str = ""
    foxes: int = 0
    pairs: tuple[int, ...] = ()
    pairs_label: str = ""
    raised: bool | None = None  # None while no answer shows
    answer: str = ""  # the word for that
    badge: Badge | None = None  # the dummy has none
    wins: int = 0  # of the page's `wins_needed`
    bubble: Bubble | None = None
    pointed: bool = False  # by the Emperor, who is somebody else
    guess: Offer | None = None  # in a count that the reader cannot answer
    guessed: bool = False
    choice: Choice | None = None


class ObjectInfo(Part, frozen=True):
    letter: str
    spoken: str
    object: Object | None = None
    picture: int = 0  # which of the eight it is
    face_up: bool = False  # if not, `object` is what the memory aid recalls
    flipping: bool = False
    pair: int | None = None
    pointed: bool = False  # by the Emperor, who is somebody else
    choice: Choice | None = None


class AnswerInfo(Part, frozen=True):
    """The reader's answer for their hand, or for their reserve."""

    seat: int
    label: str
    raised: bool
    word: str
    up: Offer
    down: Offer
    note: str = ""  # such as "(a bluff)"
    setting: str = ""  # for a reserve: the start of a sentence, which `word` completes


class CountInfo(Part, frozen=True):
    """It is announced ahead of its start, and is not shown until then."""

    id: str
    state: Literal["coming", "open", "closed"]
    number: int
    start: float
    end: float
    beats: int  # of equal length, from its start to its end
    question: str  # which the number completes
    holding: str = ""  # whether the reader has that number
    answer: AnswerInfo | None = None  # for the hand
    brief: str = ""  # how it opens by ear, in five words at most


class Moment(Part, frozen=True):
    """The one thing that has the table's attention for a while."""

    kind: MomentKind
    start: float
    end: float
    headline: str = ""  # one short sentence
    detail: str = ""
    aside: str = ""  # for the reader alone, such as that their bluff has worked
    large: str = ""  # a word or a name, for the largest letters
    mood: Tone = "plain"
    seat: int | None = None  # that it is about
    object: int | None = None  # likewise
    cards: tuple[CardInfo, ...] = ()  # to show at full size
    skip: Offer | None = None  # if the reader's choice is waiting behind it


class Place(Part, frozen=True):
    among: Literal["seats", "objects"]
    index: int


class Transfer(Part, frozen=True):
    """Something on its way. The table already shows it where it ends."""

    what: Literal["card", "crown", "sheep", "fox"]
    source: Place | None  # None for the middle of the table
    target: Place | None
    start: float
    end: float
    card: CardInfo | None = None

    @property
    def between_seats(self) -> bool:
        return all(end and end.among == "seats" for end in (self.source, self.target))


class TurnInfo(Part, frozen=True):
    """The choice that is awaited from the reader."""

    id: str
    among: Among  # which of the page's things have a `choice`
    verb: str
    moves: tuple[Choice, ...]  # every whole move, open or closed, for a front that lists them
    reasons: tuple[str, ...] = ()  # why some are closed
    signal: Offer | None = None  # raises or lowers the reserve or the dummy, before asking
    back: Offer | None = None  # takes back the first half of a choice


class LaidPair(Part, frozen=True):
    cards: tuple[CardInfo, ...]
    object: ObjectInfo


class Result(Part, frozen=True):
    headline: str
    grid: Grid
    lines: tuple[Text, ...]
    mood: Tone = "plain"
    why: str = ""  # the winner's pairs, as a sentence
    pairs: tuple[LaidPair, ...] = ()  # the same, as pieces
    best_bluff: str = ""
    bluff_cards: tuple[CardInfo, ...] = ()  # the bluffer's, with the one that was asked for lit


class TableInfo(Part, frozen=True):
    """One of a party's games."""

    label: str
    names: tuple[str, ...]
    badges: tuple[Badge, ...]
    pairs: tuple[int, ...]  # how many each has laid
    shown: bool = False


class _Page(Part, frozen=True, tag_field="kind"):
    pass


class GamePage(_Page, frozen=True, tag="game"):
    id: str
    seats: tuple[SeatInfo, ...]
    objects: tuple[ObjectInfo, ...]
    object_columns: int  # Every front lays them out alike, since they are remembered by place.
    hand: tuple[CardInfo, ...]
    hand_spoken: tuple[str, ...]
    happened: Text  # what the last move showed, or the question during a count
    prompt: Text  # who is awaited and for what, or the reader's answer during a count
    hint: Text
    watching: str = ""  # in place of a hand
    wins_needed: int = 0  # for the match, if it goes by wins
    reserve: AnswerInfo | None = None  # at two players: it can be turned at any time, and stays
    timer: Text | None = None
    timer_spoken: str = ""
    brief_prompt: str | None = None  # the prompt and the choices by ear, if shorter; may be empty
    deadline: float | None = None
    turn: TurnInfo | None = None
    count: CountInfo | None = None
    moment: Moment | None = None
    transfers: tuple[Transfer, ...] = ()
    result: Result | None = None
    scores: Grid | None = None  # at a party
    tables: tuple[TableInfo, ...] = ()  # likewise, for a watcher
    lesson: str = ""
    lesson_serial: int = 0  # higher whenever one is given, even the same one again


# The other pages


class HomePage(_Page, frozen=True, tag="home"):
    about: str  # what the game is, in one line
    heading: str  # of the tables
    tables: tuple[Offer, ...]
    not_listed: Offer  # gives advice on finding a table
    items_heading: str
    items: tuple[Offer, ...]
    suggested: str  # the id of the table or the item on which a cursor starts
    searching: bool
    placeholder: str  # in place of the tables, if there is none
    advice: str  # on a table that is out of reach, or on finding none after trying


class JoinPage(_Page, frozen=True, tag="join"):
    heading: str
    about: str
    name: Field
    name_label: str
    code: Field | None  # if the table has one
    code_label: str
    members: tuple[Offer, ...] = ()  # of the table's league, each of whom sits down by a tap


class WaitingPage(_Page, frozen=True, tag="waiting"):
    text: str = ""


class PersonInfo(Part, frozen=True):
    name: str
    you: str = ""  # the word for it, on the reader's own row
    tags: tuple[Text, ...] = ()  # the most telling first
    badge: Badge = 0
    bubble: Bubble | None = None
    team: str = ""  # Its members come one after another.


class Invitation(Part, frozen=True):
    label: str
    command: str
    note: str = ""
    qr: tuple[str, ...] = ()  # rows of "1" for black and "0" for white, with no quiet zone
    shorter: tuple[str, ...] = ()  # ever shorter spellings of the command, for a narrow screen


class LobbyPage(_Page, frozen=True, tag="lobby"):
    heading: str
    people: tuple[PersonInfo, ...]
    people_spoken: str
    invitations: tuple[Invitation, ...]
    items_heading: str
    items: tuple[Offer, ...]  # the first is the way towards a game; a television has none
    prompt: Text  # what the table is waiting for
    advice: str = ""
    rules_note: str = ""  # that the rules change at two or three, or that a crowd needs a party
    standing: str = ""  # the last result and the score, once a game has been won
    more_options: tuple[Offer, ...] = ()  # A dialog shows them, but their keys work here too.
    teams_spoken: str = ""  # for a front that does not draw the people


class PodiumPlace(Part, frozen=True):
    place: int  # from 1
    name: str  # or the names of all who share the place
    badge: Badge
    figure: str  # such as "3 wins"
    shared: bool = False  # if so, the badge is only the first person's
    large: str = ""  # for the step, in place of `place`: two teams' places would read as a score


class Award(Part, frozen=True):
    kind: AwardKind
    title: str
    names: str
    detail: str


class ScoresPage(_Page, frozen=True, tag="scores"):
    """Between a party's rounds, and at the end of a match, a party or a season."""

    headline: str
    grid: Grid
    podium: tuple[PodiumPlace, ...] = ()  # at the end: three at most, best first
    awards: tuple[Award, ...] = ()
    # This says who is in a final, or that it has decided, or else who is in the winning team.
    finalists: str = ""
    prompt: Text | None = None


class ListPage(_Page, frozen=True, tag="list"):
    """The history, a ladder, or what is known of a league or a person."""

    id: str
    heading: str
    grid: Grid | None
    note: Text | None = None  # why there is no grid
    lines: tuple[Text, ...] = ()  # above the grid
    plot: Plot | None = None  # likewise
    to_copy: str = ""  # what the offer `copy` puts on the clipboard

    @property
    def loading(self) -> bool:
        return self.note is not None and self.note.tone == "quiet"


Page = HomePage | JoinPage | WaitingPage | LobbyPage | GamePage | ScoresPage | ListPage


class Description(Part, frozen=True):
    page: Page
    title: str = ""
    # What can be done beside the page's own offers. Those with a key are worth a hint or a button,
    # in this order. The others are in some dialog too, or are for a front that takes typed words.
    commands: tuple[Offer, ...] = ()
    dialog: Dialog | None = None
    say: Field | None = None  # chat
    log: tuple[LogLine, ...] = ()
    chat: tuple[LogLine, ...] = ()
    reactions: tuple[Offer, ...] = ()  # each is named for its `ReactionKind`
    notice: LogLine | None = None  # what went wrong, or what was done, for a few seconds
    call: str = ""  # what the reader is wanted for, to ring a bell or flash a title
    invitation: Invitation | None = None  # on every page of a watcher's screen
    bar: Bar | None = None
    standings: StandingsPanel | None = None  # on a television, between games
    # For each long name, spellings that are ever shorter, and that no other name has.
    short_names: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def command(self, name: str) -> Offer | None:
        return next((offer for offer in self.commands if offer.name == name), None)
