"""Keys: the same on every common layout, and never carried from one prompt into the next."""

import unicodedata
from collections.abc import Hashable

LAM_ALEF = "\ufefb"  # the two Arabic letters of one key, as one character

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# What a layout sends, and the Latin key at that place. A space stands for a key that sends a
# Latin keyboard's punctuation, which must keep its own meaning.
_LAYOUTS = {
    "Greek": (" ςερτυθιοπασδφγηξκλζχψωβνμ", _QWERTY),
    "Russian": ("йцукенгшщзфывапролдячсмить", _QWERTY),
    "Ukrainian and Belarusian": ("іў", "so"),
    "Hebrew": ("  קראטוןםפשדגכעיחלךזסבהנמצ", _QWERTY),
    "Arabic": (f"ضصثقفغعهخحشسيبلاتنمئءؤر{LAM_ALEF}ىة؟", _QWERTY + "?"),
    "Korean": ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", _QWERTY),
    "Turkish": ("ıİ", "ii"),
    # Their 0 is AZERTY's 2, and their 1 is a plus.
    "Czech and Slovak": ("+ěščřžýáíľť", "12345678925"),
    # The top row without Shift (with the Mac's 6 and 8), and ? and / likewise.
    "AZERTY": ("&é\"'(-è_çà§!,:", "123456789068?/"),
}
_LATIN = {
    sent: latin
    for layout in _LAYOUTS.values()
    for sent, latin in zip(*layout, strict=True)
    if sent != " "
}

REPEAT_DELAY = 0.7  # the longest that a keyboard waits before it repeats a held key
REPEAT_GAP = 0.12


def as_command(key: str) -> str:
    """The Latin key at that place, in lower case. Names such as `enter` stay as they are."""
    if len(key) != 1:
        return key
    if key.isdecimal():
        return str(int(key))
    if unicodedata.east_asian_width(key) == "F":
        return unicodedata.normalize("NFKC", key).lower()
    return _LATIN.get(key) or _LATIN.get(key.lower(), key.lower())


def is_foreign(key: str) -> bool:
    """Whether this is a letter of a layout that `as_command` does not know."""
    return len(key) == 1 and unicodedata.category(key)[0] in "LM" and not as_command(key).isascii()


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
