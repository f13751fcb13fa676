"""The page's types, which are generated."""

import re

from msgspec.structs import fields

from kinapa.client.presenter.core.description import SeatInfo
from scripts import page_types


def test_the_pages_types_are_up_to_date():
    written = page_types.TYPES_FILE.read_text(encoding="utf-8")
    assert written == page_types.source(), "Run: python -m scripts.page_types"


def test_a_type_has_every_field_and_only_those_with_a_default_are_optional():
    seat = re.search(r"\{\{([^{}]*)\}\}[\s*]+SeatInfo", page_types.source())[1]
    expected = [field.name + ("" if field.required else "?") for field in fields(SeatInfo)]
    assert re.findall(r"(\w+\??):", seat) == expected
