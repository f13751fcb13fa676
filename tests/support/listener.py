"""A person who plays by ear, in any language, and counts the words of the others' turns."""

import re
from random import Random
from statistics import median

from kinapa.client.presenter.core.description import GamePage
from tests.support.games import NAMES
from tests.support.reader import Reader
from tests.support.world import World

# These lines name the next Emperor or the winner, in English or in French.
LAST_SHORT_LINE = re.compile(r"'s turn\.|Your turn\.| again\.|wins?!|^À |^Encore |gagn[eé]\s!")
LAST_FULL_LINE = re.compile(
    r"(gets?|keeps?) the crown|wins the game|You win"
    r"|(reçoit|recevez|gardez?) la couronne|gagne la partie|avez gagné"
)


def count_words(lines):
    """A sign of punctuation that stands alone, as in French, is no word."""
    return sum(any(map(str.isalnum, word)) for line in lines for word in line.split())


class Listener(Reader):
    def __init__(self, world, rng, language="en", brief=True):
        super().__init__(world, language=language, brief=brief)
        self.openings, self.turns = [], []  # of the other players, each as its lines
        self._rng, self._last_line = rng, LAST_SHORT_LINE if brief else LAST_FULL_LINE
        self._count, self._turn, self._start = None, None, None

    def play(self):
        """Takes note of what was said since the last call, and answers as a careless player."""
        page = self.presenter.description.page
        if not isinstance(page, GamePage):
            return
        self._note_end_of_turn()
        if self.presenter.description.dialog:
            self.front.read("1")
        elif page.count and page.count.state == "open" and page.count.id != self._count:
            self._count = page.count.id
            if not any(seat.held and seat.emperor for seat in page.seats):
                self._note_opening(page.count.number)
                self._answer(page)
        elif page.turn and page.turn.id != self._turn:
            self._turn, sensible = page.turn.id, self.world.sensible_moves(self.session)
            move = self.session.legal.index(self._rng.choice(sensible))
            self.front.read(page.turn.moves[move].words[0])
            self._turn = self._turn if self.session.move_sent else None
        self._read = len(self.lines) if self._start is None else self._read

    def _note_opening(self, number):
        unread = range(self._read, len(self.lines))
        self._start = next(at for at in unread if re.search(rf"\b{number}\s?\?", self.lines[at]))
        self.openings.append(self.lines[self._start :])

    def _note_end_of_turn(self):
        if self._start is None:
            return
        for end in range(self._start, len(self.lines)):
            if self._last_line.search(self.lines[end]):
                self.turns.append(self.lines[self._start : end + 1])
                self._start, self._read = None, end + 1
                return

    def _answer(self, page):
        guesses = [seat.guess.key for seat in page.seats if seat.guess]
        if guesses:
            self.front.read(self._rng.choice(guesses))
        elif self._rng.random() < 0.8:
            self.front.read("")
        if page.reserve and not page.reserve.note and self._rng.random() < 0.5:
            self.front.read("r")


def play_a_game(world, listeners):
    """The first of them starts it, and it is played until all have heard its result."""
    listeners[0].front.read("force")
    for _ in range(40_000):
        world.clock.advance(0.25)
        for listener in listeners:
            listener.play()
        if all(getattr(one.presenter.description.page, "result", None) for one in listeners):
            return
    raise AssertionError(listeners[0].text[-2000:])


def hear_a_game(seed, bots, dummy=False, brief=True, teams=False):
    """Gives an English and a French listener, who have played a game with so many bots."""
    world = World(seed, bots=bots, dummy=dummy, teams=teams, window=1, pause=0.5)
    listeners = [
        Listener(world, Random(f"{seed} {language}"), language, brief).sit(name)
        for name, language in zip(NAMES, ("en", "fr"), strict=False)
    ]
    play_a_game(world, listeners)
    return listeners


def main():
    for brief in (False, True):
        games = [hear_a_game(seed, bots, brief=brief) for seed in range(8) for bots in range(7)]
        for listeners in zip(*games, strict=True):
            turns = [count_words(turn) for one in listeners for turn in one.turns]
            openings = [count_words(lines) for one in listeners for lines in one.openings]
            print(
                f"{'brief' if brief else 'full'}, {listeners[0].presenter.texts.language}:",
                f"{len(turns)} turns, median {median(turns):g}, most {max(turns)};",
                f"openings, median {median(openings):g}, most {max(openings)}",
            )


if __name__ == "__main__":
    main()
