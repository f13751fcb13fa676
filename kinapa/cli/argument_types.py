"""What several commands' arguments share."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

from kinapa.cli.argparse_language import Parser
from kinapa.client.texts import Texts, languages
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal


def add_common(parser: Parser, _: Texts) -> None:
    parser.texts = _
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--data-dir", metavar=_("DIR"), help=_("where keys, settings and games are kept"))
    add("--lang", choices=languages(), type=str.lower, help=_("the language, if not your locale's"))
    add("--ascii", action="store_true", help=_("draw with ASCII characters only"))
    add("--plain", action="store_true", help=_("play line by line, with no full screen"))
    add("--brief", action="store_true", help=_("as --plain, in few words, for playing by ear"))


def checked_by(read: Callable[[str], Any], texts: Texts) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return read(text)
        except Refusal as why:
            raise argparse.ArgumentTypeError(explain(why, texts)) from None

    return convert
