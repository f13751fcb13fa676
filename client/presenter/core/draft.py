"""A draft collects what a description's offers do, and when the description goes stale."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from kinapa.client.presenter.core.description import Dialog, Offer
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.texts import Texts
from kinapa.engine.refusal import Refusal

Act = Callable[[], object]


class Draft:
    """A flow is given a new draft each time that it describes itself, and makes offers with it."""

    def __init__(self, scope: str) -> None:
        self.handlers: dict[str, Callable[[str], object]] = {}
        self.stale_after: float | None = None
        self._scope = scope

    def stale_in(self, seconds: float) -> None:
        """The description will be made again within this many seconds."""
        if seconds > 0 and (self.stale_after is None or seconds < self.stale_after):
            self.stale_after = seconds

    @contextmanager
    def within(self, scope: str) -> Iterator[None]:
        """Offers made inside get their own ids, so that a dialog's never clash with the page's."""
        outer, self._scope = self._scope, f"{self._scope}/{scope}"
        yield
        self._scope = outer

    def register(self, name: str, subject: object, handler: Callable[[str], object]) -> str:
        """A handler is recorded, and its offer's id is returned.

        The `subject` is what the action applies to, such as a game's step or a list's item. It is
        part of the id, so a late press cannot act on something else.
        """
        offer = f"{self._scope}/{name}/{subject}"
        self.handlers[offer] = handler
        return offer

    def offer(
        self,
        name: OfferName,
        label: str,
        act: Act,
        key: str = "",
        about: str = "",
        *,
        subject: object = "",
        value: str = "",
        closed: str = "",
    ) -> Offer:
        """This makes an offer that calls `act`. If `closed` gives a reason, it refuses instead."""
        offer = self.register(name, subject, _refusing_if_closed(closed, lambda _: act()))
        return Offer(offer, name, label, key, about, closed, value)

    def text_offer(
        self,
        name: OfferName,
        label: str,
        take: Callable[[str], object],
        subject: object = "",
        closed: str = "",
    ) -> Offer:
        """This makes an offer that passes what the person typed to `take`."""
        return Offer(
            self.register(name, subject, _refusing_if_closed(closed, take)),
            name,
            label,
            closed=closed,
        )

    def setting(
        self,
        name: OfferName,
        label: str,
        value: str,
        step: Callable[[int], object],
        key: str = "",
        about: str = "",
        closed: str = "",
    ) -> Offer:
        """This makes an offer whose value steps on or back, by calling `step` with 1 or -1."""
        on, back = (
            self.register(name, by, _refusing_if_closed(closed, partial(_step, step, by)))
            for by in (1, -1)
        )
        return Offer(on, name, label, key, about, closed, value, back)


class DialogState(Protocol):
    done: bool

    def describe(self, draft: Draft, texts: Texts) -> Dialog: ...


def _step(step: Callable[[int], object], by: int, text: str) -> None:
    step(by)


def _refusing_if_closed(closed: str, handler: Callable[[str], object]) -> Callable[[str], object]:
    def refuse(text: str) -> None:
        raise Refusal("said", text=closed)

    return refuse if closed else handler
