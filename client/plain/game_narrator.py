"""Says what is new on a game's page: in full, in brief, or as a step of a replay."""

from collections.abc import Hashable, Iterator

from kinapa.client.plain import words
from kinapa.client.plain.speaker import Speaker, command_hints
from kinapa.client.presenter.core.description import (
    AnswerInfo,
    CountInfo,
    Description,
    GamePage,
    TurnInfo,
)
from kinapa.client.presenter.core.presenter import Presenter


def is_replay(description: Description) -> bool:
    return bool(description.command("eyes"))


class GameNarrator:
    def __init__(self, presenter: Presenter, speaker: Speaker) -> None:
        self._presenter, self._texts, self._speaker = presenter, presenter.texts, speaker
        self._is_new = speaker.is_new

    def lines(self, page: GamePage, description: Description) -> Iterator[str]:
        _ = self._texts
        if is_replay(description):
            yield from self._replay(page, description)
            return
        yield from self._hand(page)
        if page.lesson_serial and self._is_new("lesson", (page.lesson, page.lesson_serial)):
            self._speaker.forget("prompt")
            yield page.lesson
            yield _("Press Enter to go on.") if description.command("go_on") else ""
        if page.result and self._is_new("result", True):
            yield from (page.result.why, page.result.best_bluff)
            yield from (line.text for line in page.result.lines if line.tone == "strong")
        if self._speaker.brief:
            yield from self._answers_in_brief(page)
            yield from self._prompt_in_brief(page, description)
        else:
            yield from self._prompt_in_full(page, description)

    def repeat_in_full(self, page: GamePage, description: Description) -> None:
        """This gives a listener the whole prompt once, in place of the short one."""
        self._speaker.say_each(self._prompt_in_full(page, description))
        self._speaker.note("prompt", _brief_prompt_state(page))

    def _replay(self, page: GamePage, description: Description) -> Iterator[str]:
        _ = self._texts
        if self._is_new("prompt", (description.title, page.prompt)):
            yield from (page.prompt.text, description.title)
        for seat, line in enumerate(page.hand_spoken):
            if self._is_new(f"hand {seat}", (line, len(page.hand_spoken))):
                yield line
        if self._is_new("help", True):
            yield from command_hints(description, _)
            yield _("To look: {hand}, {seats}, {objects}, {recap}.", **words.spoken(_))

    def _hand(self, page: GamePage) -> Iterator[str]:
        if self._speaker.brief:
            # The short lines name each card that comes or goes, but a break can hide some of them.
            stopped = page.prompt.tone == "warning"
            due = self._is_new("hand", (stopped, page.watching)) and not stopped
        else:
            due = self._is_new("hand", (page.hand_spoken, page.watching))
        if due and not page.result:
            yield from (*page.hand_spoken, page.watching)

    def _reserve_in_full(self, reserve: AnswerInfo) -> str:
        _ = self._texts
        return _("Your reserve is {word}. “r” turns it, at any time.", word=reserve.word)

    def _answers_in_brief(self, page: GamePage) -> Iterator[str]:
        _, speaker, count, reserve = self._texts, self._speaker, page.count, page.reserve
        if count and count.state == "open":
            if self._is_new("count", count.id):
                speaker.note("raised", False)
                speaker.forget("guess")
                speaker.say(count.brief, call=bool(count.answer))
            if count.answer and self._is_new("raised", count.answer.raised):
                yield _("Up.") if count.answer.raised else _("Down.")
            guessed = next((seat.title for seat in page.seats if seat.guessed), None)
            if self._is_new("guess", guessed) and guessed:
                yield _("Guess: {name}.", name=guessed)
        explained = speaker.has_said("reserve")
        # A reserve with a note has a Fox, and has gone down without the reader's doing.
        if reserve and not reserve.note and self._is_new("reserve", reserve.raised):
            short = _("Reserve up.") if reserve.raised else _("Reserve down.")
            yield short if explained else self._reserve_in_full(reserve)

    def _prompt_in_brief(self, page: GamePage, description: Description) -> Iterator[str]:
        if not self._is_new("prompt", _brief_prompt_state(page)):
            return
        if page.brief_prompt is not None:
            self._speaker.say(page.brief_prompt, call=True)
        elif not page.lesson:
            yield from (page.prompt.text, *command_hints(description, self._texts))

    def _prompt_in_full(self, page: GamePage, description: Description) -> Iterator[str]:
        turn, count = page.turn, page.count
        if (reserve := page.reserve) and self._is_new("reserve", reserve.raised) and not count:
            yield self._reserve_in_full(reserve)
        if count and count.state == "open" and self._is_new("count", count.id):
            self._speaker.note("prompt", (page.prompt, None, None))
            self._tell_count(page, count)
        elif self._is_new("prompt", (page.prompt, turn and turn.id, page.deadline)):
            if page.prompt.tone != "quiet" and (turn or count or not page.lesson):
                prompt = f"{page.prompt.text} {page.timer_spoken}".strip()
                self._speaker.say(prompt, call=bool(turn))
            if turn and page.prompt.tone == "wanted":
                yield from self._choices(page, turn)
            if not page.lesson and not count:
                yield from command_hints(description, self._texts)

    def _tell_count(self, page: GamePage, count: CountInfo) -> None:
        _, say = self._texts, self._speaker.say
        guesses = [seat.guess for seat in page.seats if seat.guess]
        if not count.answer:
            say(page.happened.text, page.hint.text)
            if guesses:
                choices = (
                    _("{key}: {label}", key=guess.key, label=guess.label) for guess in guesses
                )
                say(page.prompt.text + " " + "; ".join(choices))
            return
        how = _("Enter raises your hand.")
        left = max(1, round(count.end - self._presenter.now()))
        seconds = _.ngettext("{n} second.", "{n} seconds.", left)
        # The number comes first, since a screen reader has three seconds for all of it.
        say(f"{self._presenter.description.call} {how} {seconds}", call=True)
        say(page.hint.text, page.prompt.text, page.happened.text)

    def _choices(self, page: GamePage, turn: TurnInfo) -> Iterator[str]:
        _, moves = self._texts, [move for move in turn.moves if not move.offer.closed]
        lines = [_("{key}: {label}", key=move.words[0], label=move.offer.label) for move in moves]
        # There can be sixteen objects.
        yield from (page.hint.text, "; ".join(lines)) if turn.among == "objects" else lines
        yield from turn.reasons


def _brief_prompt_state(page: GamePage) -> Hashable:
    if page.brief_prompt is None:
        return page.prompt
    return page.brief_prompt, page.turn and page.turn.id
