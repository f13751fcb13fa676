"""A gateway's guests: those who are connected, and those who are kept in case they come back."""

from collections.abc import Hashable
from functools import partial
from typing import Generic, TypeVar

from kinapa.client.presenter.entry.guest_life import Guest, GuestDevice
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Clock, Timer

SomeGuest = TypeVar("SomeGuest", bound=Guest)


class GuestList(Generic[SomeGuest]):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_key: dict[Hashable, SomeGuest] = {}
        self._expiries: dict[SomeGuest, Timer] = {}  # of those who have gone, the earliest first

    def __len__(self) -> int:
        return len(self._by_key)

    def find(self, key: Hashable, device: GuestDevice) -> SomeGuest | None:
        """Gives the guest whom this device should take over, or None if it needs a new one.

        It refuses a device whose greeting was held up until after a later connection's.
        """
        guest = self._by_key.get(key)
        if guest and guest.device and guest.device.opened_at > device.opened_at:
            raise Refusal("replaced")
        return guest if guest and guest.worth_keeping else None

    def attach(self, guest: SomeGuest, device: GuestDevice) -> None:
        """Gives a guest to a device. A new guest takes the place of any other with its key."""
        earlier = self._by_key.get(guest.key)
        if earlier and earlier is not guest:
            earlier.dismiss_device()
            self.drop(earlier)
        self._by_key[guest.key] = guest
        self._cancel_expiry(guest)
        guest.attach(device)

    def detach(self, guest: SomeGuest, device: GuestDevice) -> None:
        """Keeps the guest whose connection has closed, unless another device has taken over."""
        if guest.device is not device:
            return
        guest.detach()
        if not guest.worth_keeping:
            self.drop(guest)
            return
        expire = partial(self.drop, guest)
        self._expiries[guest] = self._clock.call_later(limits.PLACE_KEPT_SECONDS, expire)
        if len(self._expiries) > limits.KEPT_GUESTS:
            self.drop(next(iter(self._expiries)))

    def drop(self, guest: SomeGuest) -> None:
        self._cancel_expiry(guest)
        if self._by_key.get(guest.key) is guest:
            del self._by_key[guest.key]
        guest.end()

    def _cancel_expiry(self, guest: SomeGuest) -> None:
        if timer := self._expiries.pop(guest, None):
            timer.cancel()
