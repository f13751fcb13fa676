"""How releases 1.0 and 1.1 spelled a stored table, where that differs from `TableState`."""

from typing import Any


def upgrade(table: dict[str, Any]) -> dict[str, Any]:
    """Adds to a stored table, in place, whatever the release that wrote it did not."""
    for member in table.get("members", ()):
        member.setdefault("presence", {"state": _presence(member, table.get("barred", ()))})
        member["token"] = member["token"] or ""
    for game in table.get("games", ()):
        game.setdefault("closed", game.get("scored", False))
        game.setdefault("tallies", {key: game.get(key, {}) for key in ("choices", "guesses")})
    table.setdefault("match", {}).setdefault("party", table["options"].get("party", False))
    if table.get("moved"):
        table.setdefault("forwarding", {"moved": table["moved"]})
    return table


def add_released_fields(table: dict[str, Any]) -> None:
    """Adds what 1.0 and 1.1 need to open the file, in case somebody goes back to either."""
    for member in table["members"]:
        state = member["presence"]["state"]
        member["left"] = state in ("left", "removed")
        if state == "bot":
            member["token"] = None


def _presence(member: dict[str, Any], barred: list[str]) -> str:
    if member["token"] is None:
        return "bot"
    if member["token"] in barred:
        return "removed"
    return "left" if member["left"] else "connected"
