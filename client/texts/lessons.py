"""The tutorial: short games, and what is said at each step of them."""

from typing import NamedTuple

from msgspec.structs import replace

from kinapa.client.texts import N_
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.setup import Setup

BOTS = ("Minou", "Médor", "Pistache")
SETUP = Setup(
    4,
    False,
    (
        ("1a", "3s", "7a", "8s"),
        ("2a", "4a", "6s", "7s"),
        ("1s", "2s", "6a", "8a"),
        ("3a", "4s", "5a", "5s"),
    ),
    ("7-8", "3-4", "5-6", "1-2", "7-8", "1-2", "5-6", "3-4"),
)


class Step(NamedTuple):
    """Without a move it waits to be read. Without words, the last ones stay."""

    say: str = ""
    move: Move | None = None
    nudge: str = ""  # if the learner does something else


class Chapter(NamedTuple):
    title: str
    setup: Setup
    steps: tuple[Step, ...]
    teams: bool = False


_STEPS = (
    Step(N_(
        "Welcome! Each number is on two cards, an animal and its shelter. Together they make a "
        "pair, and the first to lay two pairs wins."
    )),
    Step(
        N_("You wear the crown, so you ask. You have the cat 7 and want its basket: ask for 7."),
        Ask(7, (2, 3)), N_("Good idea, but this time ask for 7."),
    ),
    Step(N_(
        "A raised hand says “I don't have it”. Only Minou stayed down, and with one hand down or "
        "none, you demand the card and get it."
    )),
    Step(
        N_("You always give a card back. Keep your new pair, and give the kennel 8."),
        Give("8s"), N_("You will need that one. Give the kennel 8."),
    ),
    Step(
        N_("A pair is laid on the object that bears its number, and they lie face down. Flip a."),
        Flip(0), N_("Trust me this once: flip the object a."),
    ),
    Step(
        N_("Lucky: 7-8 takes your pair of 7! That earns another flip. Flip b, and remember it."),
        Flip(1), N_("Flip the object b, and remember what it is."),
    ),
    Step(
        N_("That was 3-4. Your turn ends by crowning somebody who raised. Crown Médor."),
        Crown(2), N_("That is allowed too, but crown Médor this time."),
    ),
    Step(N_(
        "Médor will ask for 6, and you have none. During the count, raise your hand to say so. "
        "Only those who raise can be crowned."
    )),
    Step("", Ask(6, (0, 3)), N_("Your hand stayed down. Let's count again: raise it in time.")),
    Step(N_("Well done. Now Médor plays as you did. Watch the flip: all may see it."), Give("2s")),
    Step("", Flip(3)),
    Step("", Crown(3)),
    Step(N_(
        "You raised too, but Pistache got the crown: your Sheep shows that you have had it, and "
        "seats without a Sheep come first."
    )),
    Step(N_(
        "Pistache will ask for 3, and you want to keep yours. Anybody may lie, so bluff: raise "
        "your hand during the count."
    )),
    Step("", Ask(3, (0,)), N_("Too honest! Let's count again: raise your hand this time.")),
    Step(
        N_(
            "It worked. With two hands down or more there is no demand, only a draw at random "
            "from a seat that is down. Your 3 is safe."
        ),
        Draw(1, "2a"),
    ),
    Step("", Give("4s")),
    Step("", Flip(4)),
    Step("", Crown(0)),
    Step(
        N_("The crown is back. Pistache asked for 3, so must hold the other one. Ask for 3."),
        Ask(3), N_("Go for the pair: ask for 3."),
    ),
    Step(
        N_("They all stayed down to hide it, so you can only draw at random. Draw from Pistache."),
        Draw(3, "2a"), N_("Pistache has the 3: draw from Pistache."),
    ),
    Step(N_("Missed. Give back the cat 1."), Give("1a"), N_("Keep your 3, and give the cat 1.")),
    Step(N_("You flip even with no pair. Try c."), Flip(2), N_("Flip the object c.")),
    Step(
        N_("Nobody raised, so you keep the crown. Ask for 3 again."),
        Ask(3, (1, 2, 3)), N_("One more try: ask for 3."),
    ),
    Step(N_(
        "A demand finds a liar out. The liar takes two Foxes: cards face up and hand down, until "
        "the crown has passed twice more."
    )),
    Step(N_("Give the dog 2, and keep your pair."), Give("2a"), N_("Give the dog 2.")),
    Step(
        N_("Your second pair! Where was the object 3-4? Flip it to win."),
        Flip(1), N_("Not there: 3-4 was the object b."),
    ),
    Step(N_(
        "You have won, and you know the whole game: ask, answer, exchange, flip, crown. "
        "Now for a real one!"
    )),
)  # fmt: skip

_AT_TWO = (
    Step(N_(
        "At two, each player has a hand and a face-down reserve. A reserve answers every count, "
        "though nobody has seen its cards."
    )),
    Step(
        N_(
            "Your reserve's answer is a card: turn it at any time, and it stays as you leave it. "
            "Turn your reserve up, then ask for 8."
        ),
        Ask(8, (1, 3)), N_("Turn your reserve up first, and then ask for 8."),
    ),
    Step(N_("Only Minou was down. Give the basket 3."), Give("3s"), N_("Give the basket 3.")),
    Step(N_("Flip a."), Flip(0), N_("Trust me this once: flip the object a.")),
    Step(N_("A pair laid earns another flip. Flip b."), Flip(1), N_("Flip the object b.")),
    Step(
        N_("Your reserve raised, so you may crown it, and play again. Crown your reserve."),
        Crown(1), N_("Crown your own reserve this time."),
    ),
    Step(N_(
        "You now hold your other seat, and the first is your reserve. Both pairs must be laid "
        "from one seat to win."
    )),
)  # fmt: skip

_AT_THREE = (
    Step(N_("At three, a fourth seat is the dummy. Nobody holds it, or sees its cards.")),
    Step(
        N_("As you ask, you say whether the dummy raises. Raise it, then ask for 7."),
        Ask(7, (2, 3)), N_("Raise the dummy first, and then ask for 7."),
    ),
    Step(N_("Only Minou was down. Give the kennel 8."), Give("8s"), N_("Give the kennel 8.")),
    Step(N_("Flip b."), Flip(1), N_("Flip the object b.")),
    Step(
        N_("Whoever crowns the dummy names another player to take it. Crown it, and name Minou."),
        Crown(3, 1), N_("Crown the dummy, and name Minou."),
    ),
    Step(N_(
        "Minou has left a seat behind, with all that lies there, and that is now the dummy. It is "
        "how to stop a leader."
    )),
)  # fmt: skip

_IN_TEAMS = (
    Step(N_(
        "In teams, seats alternate: you and Médor are the Hearts. Whoever lays two pairs wins for "
        "both, but you cannot see each other's cards."
    )),
    Step(N_("Ask for 8. A partner tells you the truth."), Ask(8, (1, 3)), N_("Ask for 8.")),
    Step(
        N_("Médor stayed down, to hand you the card. Give back the cat 1."),
        Give("1a"), N_("Keep your pair, and give the cat 1."),
    ),
    Step(N_("Flip a."), Flip(0), N_("Trust me this once: flip the object a.")),
    Step(N_("A pair laid earns another flip. Flip b."), Flip(1), N_("Flip the object b.")),
    Step(
        N_("Médor stayed down, so the crown must go to the Spades. Crown Minou."),
        Crown(1), N_("Crown Minou this time."),
    ),
    Step(N_(
        "Minou will ask for 6. You have none, but Médor may have it and bluff. Cover for your "
        "partner: this time, keep your hand down."
    )),
    Step("", Ask(6, (2,)), N_("You raised. Let's count again: to cover, do nothing.")),
    Step(
        N_(
            "Médor was bluffing! With only Pistache down, Minou would have demanded the 6. With "
            "you down too, it is only a draw."
        ),
        Draw(0, "3s"),
    ),
    Step("", Give("2a")),
    Step("", Flip(3)),
    Step("", Crown(2)),
    Step(N_(
        "Médor alone had raised, so your team has the 6 and the crown. Covering cost you a card at "
        "random, and your chance of the crown."
    )),
)  # fmt: skip

FIRST_CHAPTER = Chapter("", SETUP, _STEPS)
# The others are found by the key that opens each.
CHAPTERS = {
    "2": Chapter(N_("Learn the rules for two"), replace(SETUP, players=2), _AT_TWO),
    "3": Chapter(N_("Learn the rules for three"), replace(SETUP, players=3, dummy=True), _AT_THREE),
    "4": Chapter(N_("Learn to play in teams"), SETUP, _IN_TEAMS, teams=True),
}


def chapter_for(players: int, teams: bool) -> Chapter | None:
    """Gives the chapter that teaches what is particular to such a table, if anything is."""
    for chapter in CHAPTERS.values():
        if chapter.teams == teams and (teams or chapter.setup.players == players):
            return chapter
    return None
