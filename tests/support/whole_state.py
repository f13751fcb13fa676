"""Comparing the whole of a table's state across a kill or a move, whatever fields it has."""

import msgspec

from kinapa.server.state.lasting import Outlasts, outlasting


def spelled(state, event, without=(), members_without=()):
    """All that should outlast this event. `without` names fields that the event itself changes."""
    fields = msgspec.to_builtins(outlasting(state, event))
    for match in filter(None, (fields["match"], fields["match_set_aside"])):
        match["elapsed"] = match["elapsed"] is not None  # Its value is tested on a fake clock.
    for member in fields["members"]:
        for name in members_without:
            del member[name]
    return {name: value for name, value in fields.items() if name not in without}


def assert_all_is_saved(state, store):
    """A kill at this instant would lose nothing."""
    if state.unsaved or not state.members:
        return
    (stored,) = (table for table in store.load() if table.name == state.name)
    # Where a table has gone is asked again after a restart, so it is not saved at each answer.
    ours, theirs = (spelled(each, Outlasts.RESTART, ["forwarding"]) for each in (state, stored))
    assert ours == theirs, {
        name: (ours[name], theirs[name]) for name in ours if ours[name] != theirs[name]
    }


def as_it_reopens(state):
    """A restart changes only who is connected, and the date of the last visit."""
    return spelled(state, Outlasts.RESTART, ["visited", "forwarding"], ["presence"])


def as_it_moves(state):
    """A move changes where the table is, who is connected, and that a game is on."""
    fields = spelled(state, Outlasts.MOVE, ["lineage", "rivals", "playing"], ["presence", "ready"])
    fields["members"] = {member["name"]: member for member in fields["members"]}
    return fields


def came_from(arrived, source):
    """Tells whether a table that has just moved is this one, without the host who has gone."""
    stayed = {name: source["members"].get(name) for name in arrived["members"]}
    return len(source["members"]) - len(stayed) <= 1 and arrived == source | {"members": stayed}
