"""argparse in the reader's language, which must be found before any argument is checked."""

import argparse
import contextlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

import platformdirs

from kinapa.client.settings import Settings
from kinapa.client.texts import N_, Texts, known_language, system_language
from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import printable

_ARGPARSE_WORDS = {
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
}


class Parser(argparse.ArgumentParser):
    texts: Texts
    folder: Path | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # From Python 3.14, colours would hide the headings from `format_help`, and suggestions
        # are in words that older ones lack.
        self.color = self.suggest_on_error = False

    def format_help(self) -> str:
        # Before Python 3.12, the colon after a heading cannot be translated.
        _, text = self.texts, super().format_help()
        if self.folder:  # not an epilog, which would be wrapped in the middle of the path
            where = _("The data folder is {path}", path=printable(str(self.folder.absolute())))
            text += f"\n{where}\n"
        return re.sub(r"(?m)^(\w[\w ]*):$", lambda line: _("{heading}:", heading=line[1]), text)

    def error(self, message: str) -> NoReturn:
        _ = self.texts
        advice = _("Try “{command} --help”.", command=self.prog)
        self.exit(2, f"{self.prog}: {printable(message).rstrip('.')}. {advice}\n")


def data_folder(given: str | None) -> Path:
    if given is None:
        try:
            return platformdirs.user_data_path("kinapa", appauthor=False)
        except RuntimeError:
            raise Refusal("no_home") from None
    with contextlib.suppress(RuntimeError):  # no such home; a shell would leave the ~ too
        return Path(given).expanduser()
    return Path(given)


def _scout(argv: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    """A first reading that refuses nothing, for what help and errors need too."""
    scout = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--lang", "--data-dir"):
        scout.add_argument(flag, nargs="?")
    return scout.parse_known_args(argv)


def folder_for(argv: Sequence[str]) -> Path | None:
    with contextlib.suppress(Refusal):
        return data_folder(_scout(argv)[0].data_dir)
    return None


def language_for(argv: Sequence[str]) -> str:
    early, rest = _scout(argv)
    if asked := known_language(early.lang or ""):
        return asked
    if "--json" in rest and next((word for word in rest if word[:1] != "-"), "") == "replay":
        return "en"  # scripts look for "move N" in its errors
    with contextlib.suppress(Refusal):  # a command that needs the settings says what is wrong
        if kept := known_language(Settings(data_folder(early.data_dir)).chosen.language):
            return kept
    return system_language()


@contextlib.contextmanager
def argparse_in(texts: Texts) -> Iterator[None]:
    """argparse takes no translator: it calls its module's `_`."""
    names = vars(argparse)
    usual = names["_"]
    names["_"] = lambda message: texts(message) if message in _ARGPARSE_WORDS else message
    try:
        yield
    finally:
        names["_"] = usual
