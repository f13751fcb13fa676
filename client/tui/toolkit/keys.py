"""Keys: the same on AZERTY as on QWERTY, and never carried from one prompt into the next."""

from collections.abc import Hashable

# AZERTY's top row without Shift (with the Mac's 6 and 8), and its ? and / likewise.
_AZERTY = dict(zip("&é\"'(-è_çà§!,:", "123456789068?/", strict=True))

REPEAT_DELAY = 0.7  # the longest that a keyboard waits before it repeats a held key
REPEAT_GAP = 0.12


def as_command(key: str) -> str:
    return _AZERTY.get(key.lower(), key.lower())


class Guard:
    """Tells a fresh press from a held or doubled one that was meant for an earlier prompt."""

    def __init__(self) -> None:
        self._key: Hashable = None
        self._prompt: Hashable = None  # for which the run of presses of this key was meant
        self._spent_until = 0.0

    def fresh(self, key: Hashable, prompt: Hashable, now: float) -> bool:
        same_run = key == self._key and now < self._spent_until
        self._spent_until = now + (REPEAT_GAP if same_run else REPEAT_DELAY)
        if not same_run:
            self._key, self._prompt = key, prompt
        return prompt == self._prompt
