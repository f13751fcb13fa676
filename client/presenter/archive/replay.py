"""A replay shows a recorded game on the usual game page, one move at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from kinapa.client.playback import Playback
from kinapa.client.presenter.core.description import Description, LogLine, Text
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.help import rules_page
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.presenter.game.page import GamePresenter
from kinapa.client.texts.names import Names
from kinapa.client.texts.recap import Recap
from kinapa.client.texts.short_names import short_names
from kinapa.engine.record import Record, replay
from kinapa.protocol.text import printable
from kinapa.storage.steps import SteppedWork, Steps, finish
from kinapa.storage.work_queue import WorkQueue

LOGGED_MOVES = 60  # how many moves back the log goes
MOVES_A_STEP = 8


class _ToldGame(NamedTuple):
    step: int
    viewer: int | None
    playback: Playback
    game: GamePresenter
    log: tuple[LogLine, ...]


class ReplayFlow(Flow):
    def __init__(
        self,
        presenter: Presenter,
        record: Record,
        bots: Iterable[int] = (),
        eyes: int | None = None,
        teams: bool = False,
        guests_queue: WorkQueue | None = None,
    ) -> None:
        """The game is shown as the player `eyes` saw it or, given None, with all cards open.

        With `guests_queue`, each change is worked out there, so that it delays nobody's count.
        """
        super().__init__(presenter)
        self._record, self._bots, self._teams = record, frozenset(bots), teams
        self._states = list(replay(record))
        self._work = guests_queue and SteppedWork(guests_queue, presenter.complain)
        self._bluffs = _bluffs(Recap(record, self.texts))
        self._take(None, finish(self._tell(0, eyes)))

    def describe(self, draft: Draft) -> Description:
        _, (step, viewer, playback, game, log) = self.texts, self._shown
        page, last = game.page(draft), len(self._record.moves)
        names = Names.at(playback.session, _)
        assert page and names
        eyes = _("all cards open")
        if viewer is not None:
            eyes = _("as {name} saw it", name=printable(self._record.players[viewer]))
        show, jump = partial(self._show, viewer=viewer), self._jump_to_bluff
        commands = (
            draft.offer("previous", _("step back"), partial(show, max(0, step - 1)), "left"),
            draft.offer("next", _("step on"), partial(show, min(last, step + 1)), "right"),
            draft.offer("earlier_bluff", _("earlier bluff"), partial(jump, False), "up"),
            draft.offer("later_bluff", _("next bluff"), partial(jump, True), "down"),
            draft.offer("first", _("to start"), partial(show, 0), "s"),
            draft.offer("last", _("end"), partial(show, last), "e"),
            draft.offer("eyes", _("eyes"), self._next_viewer, "v"),
            draft.offer("back", _("back"), partial(self.presenter.close, self), "escape"),
            # These have no key, and are for a front that takes typed words.
            draft.offer("recap", _("who lied?"), self._tell_who_lied),
            draft.offer(
                "rules", _("Rules"), lambda: self.ask(rules_page(_, names.view, names.teams))
            ),
            game.last_turn_offer(draft, self.ask),
        )
        title = _("move {step} of {most}", step=step, most=last) + f" · {eyes}"
        hands = tuple(_open_hands(names)) if viewer is None else page.hand_spoken
        page = replace(page, prompt=self._note, hand_spoken=hands)
        players = short_names(tuple(sorted(map(printable, self._record.players))))
        return Description(page, title, commands, log=log, short_names=players)

    def _tell_who_lied(self) -> None:
        _, recap = self.texts, Recap(self._record, self.texts)
        self.ask(Reading(_("Who lied?"), map(Text, (recap.verdict(), *recap.turns()))))

    def _next_viewer(self) -> None:
        everyone = [None, *range(len(self._record.players))]
        following = everyone[(everyone.index(self._shown.viewer) + 1) % len(everyone)]
        self._show(self._shown.step, following)

    def _jump_to_bluff(self, forward: bool) -> None:
        _, now = self.texts, self._shown.step
        steps = [step for step in self._bluffs if (step > now if forward else step < now)]
        if steps:
            step = steps[0] if forward else steps[-1]
            self._show(step, self._shown.viewer, self._bluffs[step])
        elif not self._bluffs:
            self._note = Text(_("Nobody bluffed."), "strong")
        else:
            none = _("There is no later bluff.") if forward else _("There is no earlier bluff.")
            self._note = Text(none, "strong")

    def _show(self, step: int, viewer: int | None, note: Text | None = None) -> None:
        if self._work:
            self._work.start(self._tell(step, viewer), partial(self._take, note))
        else:
            self._take(note, finish(self._tell(step, viewer)))

    def _tell(self, step: int, viewer: int | None) -> Steps[_ToldGame]:
        """The game is told afresh up to this step, so it looks the same however that is reached."""
        playback = Playback(
            self.presenter.clock, self._record, self._bots, teams=self._teams, states=self._states
        )
        game = GamePresenter(self.presenter, playback.session, still=True)
        playback.session.listeners.append(game.hear)
        playback.begin(viewer)
        for told in range(max(0, step - LOGGED_MOVES), step + 1):
            if not told % MOVES_A_STEP:
                yield
            newest = self.presenter.next_serial()
            playback.session.hear(playback.position(told, all_open=viewer is None))
        # Earlier lines get low serials, so that a front that reads aloud says only the last move.
        log = tuple(
            line if line.serial > newest else replace(line, serial=line.serial - newest)
            for line in game.timeline.log(discreet=False)
        )
        return _ToldGame(step, viewer, playback, game, log)

    def _take(self, note: Text | None, shown: _ToldGame) -> None:
        _, self._shown, step = self.texts, shown, shown.step
        self._note = note or Text()
        # A bluff is pointed out only with all cards open, since no player could see it.
        if shown.viewer is None and step in self._bluffs:
            self._note = self._bluffs[step]
        elif step == len(self._record.moves) and self._states[step].winner is None:
            self._note = note or Text(_("The record stops here, with no winner."), "strong")
        self.presenter.refresh()


def _open_hands(names: Names) -> Iterator[str]:
    _ = names.texts
    for index, seat in enumerate(names.view.seats):
        held = names.cards(seat.cards) if seat.cards else _("no cards")
        yield _("{name}: {text}", name=names.seat(index), text=held)


def _bluffs(recap: Recap) -> dict[int, Text]:
    """This maps each step at which somebody bluffed to a sentence that says who."""
    bluffs = {}
    for count in recap.past_counts:
        if said := [recap.tell(count, told) for told in count.deceptions]:
            bluffs[count.step] = Text(" ".join(said), "wanted")
    return bluffs
