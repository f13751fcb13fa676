"""What a terminal's environment says of its colours."""

import os
import sys
from collections.abc import Mapping

_FULL_COLOUR_TERMS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")
_FULL_COLOUR_PROGRAMS = ("iTerm.app", "iTerm2", "vscode", "WezTerm", "ghostty", "mintty")


def colour_depth(environment: Mapping[str, str]) -> int:
    """In bits: 1 for no colour, 4 for 16 colours, 8 for 256, or 24."""
    term = environment.get("TERM", "")
    program = environment.get("TERM_PROGRAM") or environment.get("LC_TERMINAL")
    by_name = 8 if "256col" in term else 4
    if environment.get("NO_COLOR"):
        return 1
    # These inherit the variables of a terminal that they do not match. tmux converts colours.
    if term == "linux" or (term.startswith("screen") and "TMUX" not in environment):
        return by_name
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        return 24
    if program == "Apple_Terminal":  # which sets COLORTERM in the versions that can do more
        return 8
    known = program in _FULL_COLOUR_PROGRAMS or any(name in term for name in _FULL_COLOUR_TERMS)
    if known or environment.get("WT_SESSION"):
        return 24
    # A stock xterm has 256 colours, although its TERM says that it has 8.
    return 8 if term == "xterm" and "XTERM_VERSION" in environment else by_name


def own_colour_depth() -> int:
    """That of this process's terminal."""
    depth = colour_depth(os.environ)
    if sys.platform == "win32" and depth > 1:
        from prompt_toolkit.output.windows10 import is_win_vt100_enabled

        depth = 24 if is_win_vt100_enabled() else 4
    return depth


def hints_at_light(environment: Mapping[str, str]) -> bool:
    """For a terminal that does not tell its background when asked."""
    return environment.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
