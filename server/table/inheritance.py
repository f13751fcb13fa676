"""A table's last roster elsewhere, as a table to open here."""

from kinapa.protocol.messages import Inheritance
from kinapa.protocol.options import DEFAULT_TABLE, checked
from kinapa.protocol.text import clean_name, name_key
from kinapa.server.schema import SavedMatch, SavedMember, SavedTable
from kinapa.server.table.members import UNCLAIMED


def inherited_table(given: Inheritance) -> SavedTable:
    options, match = checked(given.options), given.match
    people = {name_key(clean_name(person.name)): person for person in given.people}
    members = [
        SavedMember(
            clean_name(person.name),
            None if person.bot else UNCLAIMED,
            watches=False,
            left=False,
            last_deal=given.deals if person.seated else 0,
            streak=0,
            sits_out=person.sits_out,
        )
        for person in people.values()
        if person.seated or person.sits_out
    ]
    elapsed = 0.0 if match.ends_at is None else 60 * options.minutes - (match.ends_at - given.now)
    saved_match = SavedMatch(
        list(match.scores),
        match.champions,
        elapsed if given.deals else None,
        rounds=max(0, match.round - 1),
        totals=list(match.totals),
        bots=[key for key, person in people.items() if person.bot],
        final_called=match.final and not match.champions,
    )
    return SavedTable(
        DEFAULT_TABLE,
        options,
        members,
        deals=given.deals,
        match=saved_match,
        owned=options,
        lineage=given.lineage,
        rivals=list(given.rivals),
    )
