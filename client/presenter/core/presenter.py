"""One person's way through the game, with no I/O. Every front for people stands on this.

    report → Session → a flow's state → Description → a front draws it
    key, line or tap → the id of an offer → the flow's handler → Session

A flow is a page with its state and its dialogs. Flows are stacked, and the top one is described.
Describing it also collects the handler of each offer, so only what is on offer can be done.
"""

import math
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Description, LogLine, Tone, WaitingPage
from kinapa.client.presenter.core.draft import DialogState, Draft
from kinapa.client.presenter.core.offer_names import Preference
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm, Clock

NOTICE_SECONDS = 6.0

Meaning = TypeVar("Meaning", bound=Hashable)


@dataclass(frozen=True)
class FrontTraits:
    """What the presenter must know of a front."""

    preferences: Sequence[Preference] = ()  # the settings that it obeys, beside the language
    keys: Callable[[Texts], Sequence[str]] = lambda _: ()  # its help: a heading, then paragraphs
    reaction_time: float = 0.4  # for which input may still be meant for what has just gone
    tutorial_count: float = 4.0
    count_ahead: float = 0.0  # it wants an open count so early, and holds it back until its start
    draws_qr_codes: bool = True


class Flow:
    def __init__(self, presenter: "Presenter") -> None:
        self.presenter, self.texts = presenter, presenter.texts
        self.serial = presenter.next_serial()
        self.dialogs: list[DialogState] = []

    def describe(self, draft: Draft) -> Description:
        """Changes nothing."""
        raise NotImplementedError

    def hides_dialogs(self) -> bool:
        return False

    def now(self) -> float:
        return self.presenter.clock.now()

    def explain(self, why: Refusal) -> str:
        return explain(why, self.texts, cite=False)

    def ask(self, dialog: DialogState) -> None:
        self.dialogs = [*(other for other in self.dialogs if not other.done), dialog]

    def ask_before_quitting(self) -> bool:
        """Gives whether it has asked something."""
        return False

    def uncovered(self) -> None:
        """It is on top, at first or again."""

    def covered(self) -> None:
        """Another flow has opened over it."""

    def closed(self) -> None:
        """It has left the stack for good."""


class Presenter:
    def __init__(
        self,
        clock: Clock,
        texts: Texts,
        settings: Settings,
        traits: FrontTraits,
        gathering_time: Callable[[], float] | None = None,
    ) -> None:
        """With `gathering_time`, news is gathered for so many seconds and then described at once.

        That saves work in a process that serves many people.
        """
        self.clock, self.texts, self.settings, self.traits = clock, texts, settings, traits
        self.listeners: list[Callable[[], object]] = []  # told of each new description
        self.clipboards: list[Callable[[str], object]] = []  # Each is given what is copied.
        self.browsers: list[Callable[[str], object]] = []  # Each is given a link to open.
        self.save_folder = Path()  # A game that is saved as a file goes here.
        self.description = Description(WaitingPage())
        self.ended = False  # the last flow has closed
        self.failure: Refusal | None = None  # why, unless the player chose to go
        self.next_serial = count(1).__next__
        self._stack: list[Flow] = []
        self._draft = Draft("")
        self._notice: tuple[LogLine, float] | None = None
        self._gone: deque[tuple[Description, float]] = deque(maxlen=64)
        self._acting = False
        self._alarm = Alarm(clock)
        self._gathering_time = gathering_time
        self._gathering = False
        self.paused = False

    # For fronts

    def now(self) -> float:
        """On the clock of the description's times."""
        return self._stack[-1].now() if self._stack else self.clock.now()

    def act(self, offer: str, text: str = "") -> None:
        """Do what was offered under this id, unless it no longer is."""
        handler = self._draft.handlers.get(offer)
        if not handler or self._acting:
            return
        self._gone.clear()  # what follows is the player's own doing, and they expect it
        self._acting, self._notice = True, None
        try:
            handler(text)
        except Refusal as why:
            self.complain(why)
        finally:
            self._acting = False
        self._describe()

    def meant(self, read: Callable[[Description], Meaning | None]) -> Meaning | None:
        """What an input means, as `read` finds it in the description.

        People take a moment to notice a change that they did not make. So an input that meant
        something else a moment ago means nothing.
        """
        meaning, since = read(self.description), self.clock.now() - self.traits.reaction_time
        earlier = (read(gone) for gone, at in self._gone if at > since)
        return meaning if all(other in (None, meaning) for other in earlier) else None

    def quit(self) -> None:
        """End now. A seat in a running game is kept."""
        if self._stack:
            self.close(self._stack[0])

    def pause(self) -> None:
        """Stops describing, while nobody is there to see. The flows still hear their news."""
        self.paused = True
        self._alarm.clear()

    def resume(self) -> None:
        """Describes now, and tells the listeners even if nothing has changed."""
        self.paused = False
        self._describe(always_tell=True)

    def interrupt(self) -> None:
        """Quit, unless there is something to ask first. A second time, it quits anyway."""
        if self._stack and self._stack[-1].ask_before_quitting():
            self.refresh()
        else:
            self.quit()

    def notify(self, text: str, tone: Tone = "plain", lasting: bool = False) -> None:
        """Show this until the next action and, unless it is `lasting`, for a few seconds only."""
        until = math.inf if lasting else self.clock.now() + NOTICE_SECONDS
        self._notice = LogLine(self.next_serial(), text, tone), until
        self.refresh()

    # For flows

    def open(self, *flows: Flow) -> None:
        if self._stack:
            self._stack[-1].covered()
        self._stack += flows
        flows[-1].uncovered()
        self.refresh()

    def close(self, flow: Flow, then: Flow | None = None) -> None:
        """Close a flow and those above it. Another may take its place."""
        if flow not in self._stack:
            return
        place = self._stack.index(flow)
        self._stack, closing = self._stack[:place], self._stack[place:]
        self._stack += [then] if then else []
        self.ended = not self._stack
        for other in reversed(closing):
            other.closed()
        if self._stack:
            self._stack[-1].uncovered()
        self.refresh()

    def uncover(self, flow: Flow) -> None:
        if flow in self._stack[:-1]:
            self.close(self._stack[self._stack.index(flow) + 1])

    def note_failure(self, why: Refusal | None) -> None:
        """Sets the reason that the front gives if the presenter ends. None withdraws it."""
        self.failure = why

    def complain(self, why: Refusal) -> None:
        top = self._stack[-1] if self._stack else None
        self.notify(top.explain(why) if top else explain(why, self.texts), "bad")

    def copy(self, text: str) -> None:
        for clipboard in self.clipboards:
            clipboard(text)

    def is_on_top(self, flow: Flow) -> bool:
        return self._stack[-1:] == [flow]

    def remember(self, **changes: object) -> None:
        try:
            self.settings.choose(**changes)
        except Refusal as why:
            self.complain(why)

    def refresh(self) -> None:
        """Something has changed, or may have. During an action, that is seen to at its end."""
        if self._acting or self.paused:
            return
        if self._gathering_time:
            wait = self._gathering_time()
            if not self._gathering or not wait:
                self._gathering = True
                self._alarm.after(wait, self._describe_news)
        else:
            self._describe_news()

    def _describe_news(self) -> None:
        """What was on show is kept for as long as an input may still be meant for it."""
        before, now = self.description, self.clock.now()
        self._describe()
        if self.description is not before:
            while self._gone and self._gone[0][1] <= now - self.traits.reaction_time:
                self._gone.popleft()
            self._gone.append((before, now))

    def _describe(self, always_tell: bool = False) -> None:
        self._gathering = False
        self._draft = Draft(str(self._stack[-1].serial) if self._stack else "")
        description = self._describe_top(self._draft) if self._stack else Description(WaitingPage())
        if self._draft.stale_after is None:
            self._alarm.clear()
        else:  # a hair late, since a timer may fire a hair early
            self._alarm.after(self._draft.stale_after + 0.001, self.refresh)
        if description != self.description or self.ended or always_tell:
            self.description = description
            for listener in list(self.listeners):
                listener()

    def _describe_top(self, draft: Draft) -> Description:
        flow, dialog, notice = self._stack[-1], None, None
        description = flow.describe(draft)
        waiting = [dialog for dialog in flow.dialogs if not dialog.done]
        if waiting and not flow.hides_dialogs():
            dialog = waiting[-1].describe(draft, self.texts)
        if self._notice and (left := self._notice[1] - self.clock.now()) > 0:
            notice = self._notice[0]
            draft.stale_in(min(left, NOTICE_SECONDS))
        return replace(description, dialog=dialog, notice=notice)
