"""Bring every catalogue up to date with the source, and list what is left to translate.

python -m scripts.translate [FILE.json] [--language CODE]

The file maps English to French, or to the language named. For a plural, it maps the English
singular to a list of forms. A message that has a context is written "context|English".
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stderr
from datetime import UTC, datetime
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
CATALOGUES = ROOT / "client" / "texts"
KEYWORDS = {
    **dict.fromkeys(("_", "N_", "texts", "_texts", "phrase")),
    "ngettext": (1, 2),
    **dict.fromkeys(("pgettext", "NP_"), ((1, "c"), 2)),
}
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that the same texts give the same bytes

Translations = Mapping[str, list[str]]  # the forms of each message, by its key


class English(NamedTuple):
    text: str | tuple[str, ...]
    context: str | None = None

    @property
    def key(self) -> str:
        singular = forms(self.text)[0]
        return f"{self.context}|{singular}" if self.context else singular


def sources() -> list[Path]:
    return sorted(path for name in ("client", "kinapa") for path in (ROOT / name).rglob("*.py"))


def extract() -> set[English]:
    with redirect_stderr(StringIO()):  # Babel warns of every f-string that is given as a fact
        return {
            English(text, context)
            for path in sources()
            for _line, text, _comments, context in extract_from_file("python", path, KEYWORDS)
        }


def forms(text: object) -> list[str]:
    """List the singular and any plurals."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def read(po: Path) -> Catalog:
    with po.open("rb") as file:
        return read_po(file, locale=po.stem)


def translations(catalogue: Catalog) -> Translations:
    return {
        English(forms(entry.id)[0], entry.context).key: forms(entry.string)
        for entry in catalogue
        if entry.id
    }


def build(messages: set[English], old: Catalog, added: Translations) -> Catalog:
    """Make a catalogue of just these messages, with the language and the plurals of the old one."""
    catalogue = Catalog(
        old.locale_identifier,
        project="Kinapa",
        version="1",
        header_comment="# A translation of Kinapa.",
        fuzzy=False,
        creation_date=UNDATED,
        revision_date=UNDATED,
        charset="utf-8",
        msgid_bugs_address="Kinapa",
        last_translator="Kinapa",
        language_team="Kinapa",
    )
    # The file's own rule is kept, since Babel would give French a third form, for millions.
    catalogue.mime_headers = [("Plural-Forms", old.plural_forms)]
    known = {**translations(old), **added}
    for english in sorted(messages, key=lambda english: english.key):
        plural = not isinstance(english.text, str)
        needed = old.num_plurals if plural else 1
        given = known.get(english.key, [])
        if len(given) != needed:
            given = [""] * needed
        entry = Message(english.text, tuple(given) if plural else given[0], context=english.context)
        entry.flags.clear()
        catalogue[english.text] = entry
    return catalogue


def placeholders(text: str) -> set[str]:
    """Ours, in braces, and those of argparse's own messages."""
    ours = {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    return ours | set(re.findall(r"%(?:\(\w+\))?[rs]", text))


def faults(catalogue: Catalog) -> Iterator[str]:
    for entry in catalogue:
        if not entry.id:  # the header
            continue
        english, translated = forms(entry.id), forms(entry.string)
        pairs = [(english[0], translated[0]), *((english[-1], text) for text in translated[1:])]
        key = English(english[0], entry.context).key
        quoted = json.dumps([key, *english[1:]] if entry.pluralizable else key, ensure_ascii=False)
        if not all(translated):
            yield f"untranslated: {quoted}"
        elif any(placeholders(source) != placeholders(text) for source, text in pairs):
            yield f"placeholders differ: {quoted}"


def typeset_french(text: str) -> str:
    """French keeps these signs on the line of their word."""
    for sign in "?!:;»":
        text = text.replace(f" {sign}", f"\N{NO-BREAK SPACE}{sign}")
    return text.replace("« ", "«\N{NO-BREAK SPACE}")


def update(po: Path, messages: set[English], added: Translations) -> list[str]:
    """Rewrite one catalogue, compile it, and list its faults."""
    catalogue, source, compiled = build(messages, read(po), added), BytesIO(), BytesIO()
    write_po(source, catalogue, width=0, no_location=True)
    write_mo(compiled, catalogue)
    po.write_bytes(source.getvalue().rstrip() + b"\n")
    po.with_suffix(".mo").write_bytes(compiled.getvalue())
    return list(faults(catalogue))


def main() -> int:
    catalogues = {po.stem: po for po in sorted(CATALOGUES.glob("*.po"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE.json")
    parser.add_argument("--language", choices=catalogues, default="fr")
    args, messages = parser.parse_args(), extract()
    given = json.loads(args.file.read_text(encoding="utf-8")) if args.file else {}
    for key in sorted(given.keys() - {english.key for english in messages}):
        print(f"not in the source: {json.dumps(key, ensure_ascii=False)}")
    added = {key: forms(text) for key, text in given.items()}
    if args.language == "fr":
        added = {key: list(map(typeset_french, texts)) for key, texts in added.items()}
    complete = True
    for language, po in catalogues.items():
        left = update(po, messages, added if language == args.language else {})
        print(*left, f"{po.name}: {len(messages)} messages, {len(left)} to do", sep="\n")
        complete = complete and not left
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
