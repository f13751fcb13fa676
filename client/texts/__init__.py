"""Every word that a person reads. Each session has a `Texts` of its own, always named `_`."""

import gettext
import os
import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français"}


def N_(message: str) -> str:
    """Mark a message that is translated later, when the reader is known."""
    return message


def known_language(name: str) -> str | None:
    """Our code for a locale such as `fr_CA.UTF-8`, if we speak its language."""
    code = re.split(r"[-_.@]", name.strip().lower())[0]
    return code if code in LANGUAGES else None


def language_of(environment: Mapping[str, str], unset: str = "en") -> str:
    """Read from the variables alone, since the locale that they name may not be installed."""
    locales = (environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    wishes = [*environment.get("LANGUAGE", "").split(":"), next(filter(None, locales), unset)]
    return next(filter(None, map(known_language, wishes)), "en")


def shows_unicode(environment: Mapping[str, str]) -> bool:
    """Unless the locale says otherwise."""
    characters = environment.get("LC_CTYPE")
    if characters in ("C.UTF-8", "C.utf8", "UTF-8"):  # Python sets these itself under LANG=C
        characters = None
    locale = environment.get("LC_ALL") or characters or environment.get("LANG", "")
    return locale not in ("C", "POSIX") and "utf" in (locale.lower().partition(".")[2] or "utf")


def system_language() -> str:
    unset = "en"
    if sys.platform == "win32":
        import ctypes
        import locale

        unset = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), unset)
    return language_of(os.environ, unset)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with Path(__file__).with_name(f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


class Texts:
    def __init__(self, language: str = "en") -> None:
        self.choose(language)

    def choose(self, language: str) -> None:
        self.language = known_language(language) or "en"
        self._catalogue = _catalogue(self.language)

    def __call__(self, message: str, /, **facts: object) -> str:
        """A short label may name its context, as in "league|none", since French can differ."""
        text = self._catalogue.gettext(message).rpartition("|")[2].format(**facts)
        return text.replace("à le BOT", "au BOT") if self.language == "fr" else text

    def ngettext(self, one: str, many: str, n: int, /, **facts: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **facts)

    def join(self, words: Iterable[str]) -> str:
        _ = self
        *most, last = list(words) or [_("nobody")]
        return _("{most} and {last}", most=", ".join(most), last=last) if most else last
