"""This module turns a game record into the bytes of a file, and back."""

import json

from kinapa.engine.record import Record, record_from, spell_record
from kinapa.storage.json_file import read_json

MAX_BYTES = 4 * 1024 * 1024


def read_record(data: bytes) -> Record:
    return record_from(read_json(data, MAX_BYTES))


def write_record(record: Record) -> bytes:
    return json.dumps(spell_record(record), ensure_ascii=False).encode() + b"\n"
