"""Write the page's types from the description and the gateway's messages.

python -m scripts.page_types

Deno checks the page against the result, so a field that changes in Python cannot be missed there.
"""

import json
import textwrap
from typing import Any

import msgspec

from kinapa.client.presenter.core.description import Description, Page
from kinapa.client.web.messages import GatewayMessage, PageMessage
from scripts.environment import ROOT

TYPES_FILE = ROOT / "client" / "web" / "page" / "types.js"
UNIONS = {"Page": Page, "GatewayMessage": GatewayMessage, "PageMessage": PageMessage}
HEADER = """\
// `python -m scripts.page_types` writes this file, so do not edit it.
// The fields are explained in client/presenter/core/description.py and client/web/messages.py.
"""
_SCALARS = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}
_NULL = {"type": "null"}

Schema = dict[str, Any]


def source() -> str:
    """Gives the text that types.js should have."""
    (*unions, _), structs = msgspec.json.schema_components([*UNIONS.values(), Description])
    types = {name: _struct(name, schema) for name, schema in sorted(structs.items())}
    types |= {name: _type(schema) for name, schema in zip(UNIONS, unions, strict=True)}
    lines = (_typedef(name, spelled) for name, spelled in types.items())
    return f"{HEADER}\n/**\n" + "\n".join(lines) + "\n */\n\nexport {};\n"


def _typedef(name: str, spelled: str) -> str:
    text = f"@typedef {{{spelled}}} {name}"
    return textwrap.fill(text, 100, initial_indent=" * ", subsequent_indent=" *   ")


def _struct(name: str, schema: Schema) -> str:
    fields = []
    for field, kind in schema["properties"].items():
        # A part leaves out a field that is at its default, so such a null is never sent. The
        # description's own fields are sent one by one as they change, and so can be null.
        if name != Description.__name__ and kind.get("default", ...) is None:
            kind = {"anyOf": [option for option in kind["anyOf"] if option != _NULL]}
        optional = "" if field in schema["required"] else "?"
        fields.append(f"{field}{optional}: {_type(kind)}")
    return "{" + ", ".join(fields) + "}"


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"someFieldsOf": str(struct)}:
            return f"Partial<{struct}>"
        case {"anyOf": list(options)}:
            return " | ".join(map(_type, options))
        case {"enum": list(values)}:
            return " | ".join(map(json.dumps, values))
        case {"type": "array", "prefixItems": list(items)}:
            return "[" + ", ".join(map(_type, items)) + "]"
        case {"type": "array", "items": dict(item)}:
            spelled = _type(item)
            return f"({spelled})[]" if " | " in spelled else f"{spelled}[]"
        case {"type": "object", "additionalProperties": dict(value)}:
            return f"Record<string, {_type(value)}>"
        case {"type": "object"}:
            return "Record<string, unknown>"
        case {"type": "null"}:
            return "null"
        case {"type": str(scalar)}:
            return _SCALARS[scalar]
    raise ValueError(f"No type is known for {schema}")


if __name__ == "__main__":
    TYPES_FILE.write_text(source(), encoding="utf-8", newline="\n")
