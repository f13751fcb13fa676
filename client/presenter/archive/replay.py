"""A replay shows a recorded game on the usual game page, one move at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from kinapa.client.playback import Playback
from kinapa.client.presenter.core.description import Description, Text
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.help import rules_page
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.presenter.game.page import GamePresenter
from kinapa.client.texts.names import Names
from kinapa.client.texts.recap import Recap
from kinapa.client.texts.short_names import short_names
from kinapa.engine.record import Record
from kinapa.protocol.text import printable
from kinapa.storage.work_queue import WorkQueue

LOGGED_MOVES = 60  # how many moves back the log goes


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
        """The game is shown as the player `eyes` saw it or, given None, with all cards open."""
        super().__init__(presenter)
        self._record, self._viewer, self._guests_queue = record, eyes, guests_queue
        self._playback = Playback(presenter.clock, record, frozenset(bots), teams=teams)
        self._bluffs = _bluffs(Recap(record, self.texts))
        self._show(0)

    def describe(self, draft: Draft) -> Description:
        _, step, last = self.texts, self._step, len(self._record.moves)
        page, go = self._game.page(draft), self._between_counts
        names = Names.at(self._playback.session, _)
        assert page and names
        eyes = _("all cards open")
        if self._viewer is not None:
            eyes = _("as {name} saw it", name=printable(self._record.players[self._viewer]))
        commands = (
            draft.offer(
                "previous", _("step back"), partial(go, self._show, max(0, step - 1)), "left"
            ),
            draft.offer(
                "next", _("step on"), partial(go, self._show, min(last, step + 1)), "right"
            ),
            draft.offer(
                "earlier_bluff", _("earlier bluff"), partial(go, self._jump_to_bluff, False), "up"
            ),
            draft.offer(
                "later_bluff", _("next bluff"), partial(go, self._jump_to_bluff, True), "down"
            ),
            draft.offer("first", _("to start"), partial(go, self._show, 0), "s"),
            draft.offer("last", _("end"), partial(go, self._show, last), "e"),
            draft.offer("eyes", _("eyes"), partial(go, self._next_viewer), "v"),
            draft.offer("back", _("back"), partial(self.presenter.close, self), "escape"),
            # These have no key, and are for a front that takes typed words.
            draft.offer("recap", _("who lied?"), self._tell_who_lied),
            draft.offer(
                "rules", _("Rules"), lambda: self.ask(rules_page(_, names.view, names.teams))
            ),
            self._game.last_turn_offer(draft, self.ask),
        )
        title = _("move {step} of {most}", step=step, most=last) + f" · {eyes}"
        hands = tuple(_open_hands(names)) if self._viewer is None else page.hand_spoken
        page = replace(page, prompt=self._note, hand_spoken=hands)
        players = short_names(tuple(sorted(map(printable, self._record.players))))
        return Description(page, title, commands, log=self._log, short_names=players)

    def _between_counts(self, change: Callable[..., None], *arguments: object) -> None:
        """Telling a game afresh takes long enough to delay a count in a guest's gateway."""

        def change_and_show() -> None:
            change(*arguments)
            self.presenter.refresh()

        if self._guests_queue:
            self._guests_queue.add(change_and_show)
        else:
            change_and_show()

    def _tell_who_lied(self) -> None:
        _, recap = self.texts, Recap(self._record, self.texts)
        self.ask(Reading(_("Who lied?"), map(Text, (recap.verdict(), *recap.turns()))))

    def _next_viewer(self) -> None:
        everyone = [None, *range(len(self._record.players))]
        self._viewer = everyone[(everyone.index(self._viewer) + 1) % len(everyone)]
        self._show(self._step)

    def _jump_to_bluff(self, forward: bool) -> None:
        _, now = self.texts, self._step
        steps = [step for step in self._bluffs if (step > now if forward else step < now)]
        if steps:
            self._show(steps[0] if forward else steps[-1])
            self._note = self._bluffs[self._step]
        elif not self._bluffs:
            self._note = Text(_("Nobody bluffed."), "strong")
        else:
            none = _("There is no later bluff.") if forward else _("There is no earlier bluff.")
            self._note = Text(none, "strong")

    def _show(self, step: int) -> None:
        """One step is shown. The game is told afresh, so it looks the same however reached."""
        _, playback, session = self.texts, self._playback, self._playback.session
        self._step, self._game = step, GamePresenter(self.presenter, session, still=True)
        session.listeners[:] = [self._game.hear]
        playback.begin(self._viewer)
        for told in range(max(0, step - LOGGED_MOVES), step + 1):
            newest = self.presenter.next_serial()
            session.hear(playback.position(told, all_open=self._viewer is None))
        # Earlier lines get low serials, so that a front that reads aloud says only the last move.
        self._log = tuple(
            line if line.serial > newest else replace(line, serial=line.serial - newest)
            for line in self._game.timeline.log(discreet=False)
        )
        self._note = Text()
        # A bluff is pointed out only with all cards open, since no player could see it.
        if self._viewer is None and step in self._bluffs:
            self._note = self._bluffs[step]
        elif step == len(self._record.moves) and playback.states[step].winner is None:
            self._note = Text(_("The record stops here, with no winner."), "strong")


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
