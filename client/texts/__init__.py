"""Every word that a person reads. Each session has a `Texts` of its own, always named `_`.

The source is in English. Every other language is one catalogue in this folder.
"""

import gettext
import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parent
_OPENING_PLACEHOLDER = re.compile(r"[^\w{]*\{(\w+)\}")


def N_(message: str) -> str:
    """This marks a message that is translated later, when the reader is known."""
    return message


def NP_(context: str, message: str) -> str:
    """This marks a message that `Texts.pgettext` translates later, in this context."""
    return message


def languages() -> tuple[str, ...]:
    """This lists the codes of English and of every language that has a catalogue."""
    return ("en", *_catalogues_in(CATALOGUES))


def in_every_language(message: str) -> set[str]:
    """This gives all translations of a message, to recognise it when a person types it back."""
    return {Texts(language)(message) for language in languages()}


def known_language(name: str) -> str | None:
    """This finds our code for a locale such as `fr_CA.UTF-8`, if we speak its language."""
    code = re.split(r"[-_.@]", name.strip().lower())[0]
    return code if code in languages() else None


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
def _catalogues_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.mo"))}


@cache
def _load(path: Path | None) -> gettext.NullTranslations:
    if path is None:
        return gettext.NullTranslations()
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


@dataclass(frozen=True)
class Phrase:
    """A phrase fills a placeholder, and takes a capital where it opens the message.

    It has both spellings, because "the dummy" takes a capital and a player called "ana" does not.
    """

    text: str
    capitalised: str

    def __str__(self) -> str:
        return self.text


def _fill(template: str, facts: Mapping[str, object]) -> str:
    if "{" not in template:
        return template
    opening = _OPENING_PLACEHOLDER.match(template)
    if opening and isinstance(facts.get(opening[1]), Phrase):
        end = opening.end(1)
        template = template[:end] + ".capitalised" + template[end:]
    return template.format(**facts)


class Texts:
    """This class translates messages for one reader, and fills in their placeholders."""

    def __init__(self, language: str = "en") -> None:
        self.choose(language)

    def choose(self, language: str) -> None:
        self.language = known_language(language) or "en"
        self._catalogue = _load(_catalogues_in(CATALOGUES).get(self.language))

    @property
    def language_name(self) -> str:
        return self.pgettext("the name of this language, in this language", "English")

    def __call__(self, message: str, /, **facts: object) -> str:
        return _fill(self._catalogue.gettext(message), facts)

    def pgettext(self, context: str, message: str, /, **facts: object) -> str:
        """This translates a short message whose translation depends on what it is about."""
        return _fill(self._catalogue.pgettext(context, message), facts)

    def ngettext(self, one: str, many: str, n: int, /, **facts: object) -> str:
        return _fill(self._catalogue.ngettext(one, many, n), {"n": n, **facts})

    def phrase(self, message: str, /, **facts: object) -> Phrase:
        """This translates words that may open a sentence. A name in them keeps its spelling."""
        template = self._catalogue.gettext(message)
        capitalised = template[:1].upper() + template[1:]
        return Phrase(template.format(**facts), capitalised.format(**facts))

    def join(self, words: Iterable[str]) -> str:
        _ = self
        *most, last = list(words) or [_("nobody")]
        return _("{most} and {last}", most=", ".join(most), last=last) if most else last
