"""Bring the French catalogue up to date with the source, and list what is left to translate.

python -m scripts.translate [FILE.json]

The file maps English to French. For a plural, it maps the English singular to a list of two.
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

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
PO = ROOT / "client" / "texts" / "fr.po"
MO = PO.with_suffix(".mo")
KEYWORDS = {"_": None, "N_": None, "texts": None, "_texts": None, "ngettext": (1, 2)}
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that the same texts give the same bytes

English = str | tuple[str, ...]


def sources() -> list[Path]:
    return sorted(path for name in ("client", "kinapa") for path in (ROOT / name).rglob("*.py"))


def extract() -> set[English]:
    with redirect_stderr(StringIO()):  # Babel warns of every f-string that is given as a fact
        return {hit[1] for path in sources() for hit in extract_from_file("python", path, KEYWORDS)}


def forms(text: object) -> list[str]:
    """The singular and, if there is one, the plural."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def read() -> dict[str, list[str]]:
    with PO.open("rb") as file:
        return {forms(entry.id)[0]: forms(entry.string) for entry in read_po(file) if entry.id}


def build(messages: set[English], french: Mapping[str, list[str]]) -> Catalog:
    catalogue = Catalog(
        "fr",
        project="Kinapa",
        version="1",
        header_comment="# Kinapa in French.",
        fuzzy=False,
        creation_date=UNDATED,
        revision_date=UNDATED,
        charset="utf-8",
        msgid_bugs_address="Kinapa",
        last_translator="Kinapa",
        language_team="French",
    )
    # Babel would add a third form, for millions.
    catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    for english in sorted(messages, key=forms):
        given = french.get(forms(english)[0], [])
        if len(given) != len(forms(english)):
            given = [""] * len(forms(english))
        entry = Message(english, given[0] if isinstance(english, str) else tuple(given))
        entry.flags.clear()
        catalogue[english] = entry
    return catalogue


def placeholders(text: str) -> set[str]:
    """Ours, in braces, and those of argparse's own messages."""
    ours = {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    return ours | set(re.findall(r"%(?:\(\w+\))?[rs]", text))


def faults(catalogue: Catalog) -> Iterator[str]:
    for entry in catalogue:
        pairs = list(zip(forms(entry.id), forms(entry.string), strict=True))
        quoted = json.dumps(entry.id, ensure_ascii=False)
        if not all(french for _, french in pairs):
            yield f"untranslated: {quoted}"
        elif entry.id and any(placeholders(en) != placeholders(fr) for en, fr in pairs):
            yield f"placeholders differ: {quoted}"


def typeset(text: str) -> str:
    """French keeps these signs on the line of their word."""
    for sign in "?!:;»":
        text = text.replace(f" {sign}", f"\N{NO-BREAK SPACE}{sign}")
    return text.replace("« ", "«\N{NO-BREAK SPACE}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE.json")
    path = parser.parse_args().file
    messages, french = extract(), read()
    given = json.loads(path.read_text(encoding="utf-8")) if path else {}
    for english in sorted(given.keys() - {forms(message)[0] for message in messages}):
        print(f"not in the source: {json.dumps(english, ensure_ascii=False)}")
    french |= {english: list(map(typeset, forms(text))) for english, text in given.items()}
    catalogue, po, mo = build(messages, french), BytesIO(), BytesIO()
    write_po(po, catalogue, width=0, no_location=True)
    write_mo(mo, catalogue)
    PO.write_bytes(po.getvalue().rstrip() + b"\n")
    MO.write_bytes(mo.getvalue())
    left = list(faults(catalogue))
    print(*left, f"{len(messages)} messages, {len(left)} to do", sep="\n")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
