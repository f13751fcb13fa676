"""The name of every offer. A test uses each on every front, and fails for one that it lacks."""

from typing import Literal

from kinapa.protocol.messages import ReactionKind

# fmt: off
Preference = Literal[
    "bell", "mute", "discreet", "colour", "painted", "light", "ascii", "brief",
    "sound", "vibration", "theme", "awake",
]
_Anywhere = Literal[
    "back", "cancel", "no", "stay", "done", "quit",
    "help", "rules", "menu", "preferences", "language", Preference,
]
_Joining = Literal[
    "join", "name", "code", "claim", "seat_code", "ask_entry", "give_up", "member",
]
_Lobby = Literal[
    "start", "ready", "not_ready", "stop_countdown", "learn", "chapter", "rename", "it_is_me",
    "invite_web", "invite", "invite_ssh", "television", "who", "list_options", "lobby",
    "change_teams", "swap_out", "swap_in", "draw_teams", "list_teams",
]
_Options = Literal[
    "bots", "add_bot", "remove_bot", "bot_level", "first_game", "party", "match", "window",
    "pace", "turn_time", "memory_aid", "dummy", "league", "last_league", "more_options",
    "configure", "teams", "no_league",
]
_Table = Literal[
    "say", ReactionKind, "pause", "resume", "abandon", "sit_out", "deal_in", "leave", "come_back",
    "stand_in", "let_in", "keep_out", "choose_to_remove", "remove", "nobody", "final_now",
    "more_time", "next", "scores", "standings", "recap", "advice", "last_result",
]
_Game = Literal[
    "pick", "move", "unname", "signal_up", "signal_down", "raise", "lower", "reserve_up",
    "reserve_down", "guess", "skip", "go_on", "hide", "last_turn",
]
_Moving = Literal[
    "pass_on", "pass_later", "pass_now", "heir", "keep_table", "take_over", "decline",
]
_Home = Literal[
    "host", "host_phones", "practise", "address", "join_pasted", "not_listed", "history", "ladder",
    "browser",
]
_Archive = Literal[
    "older", "newer", "replay", "save", "strike", "confirm", "person", "season", "more",
    "champions", "new_season", "merge", "marks", "undo", "last_day", "until", "podium",
    "summary", "copy", "period", "my_page", "league_pages",
    "previous", "earlier_bluff", "later_bluff", "first", "last", "eyes",
]
OfferName = Literal[
    _Anywhere, _Joining, _Lobby, _Options, _Table, _Game, _Moving, _Home, _Archive,
]
# fmt: on
