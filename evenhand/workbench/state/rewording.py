"""Reports give their advice in the terms of the command line. This puts it in the workbench's own."""

import re
from html import escape
from pathlib import Path

_HERE = {
    r"([Mm])ore --games": r"\1ore time",
    r"\(--games ([0-9,]+)\)": r"(in sets of \1)",
    r"\(--games ([0-9,]+), and": r"(\1 at each player count, and",
    r"Try --strategy learned\.": "Try the learned bots.",
    r"Train it for longer, as with --strategy learned:5\.": "Choose bots that learn for 5 minutes.",
    r"To set styles against each other, give <code>--strategy</code> more than once\.": (
        "To set styles against each other, ask whether there is a dominant strategy."
    ),
    r"Add --worth, or try an --experiment\.": "Ask which cards need work.",
    r"Try an --experiment, [a-z ]+\.": "To see what one adds, change its copies on its own page.",
    r"Test that with --experiment force\. Then try": "Try",
    r"needs --worth, and many games": "needs many games",
    r"Try a sweep of": "Ask what the number should be, for",
    r"set win_rate under \[targets\] in game\.toml": "give it a target under Settings",
    r"set <code>stand_in = false</code> in game\.toml": "say so under Settings",
    r"run <code>evenhand init [^<]*</code> and edit [^<]*? there\.": "edit them, or link your sheet under Import.",
    r"To see what else each bot weighed in any game: <code>[^<]*</code>": "At the table, you can ask any bot why.",
    r"To finish it: evenhand run --resume [^<]*": "Press Go on to finish it.",
    r"\b(?:rules\.)?max_(repeats|moves)\b": r"Max \1",
}


def without_flags(text: str) -> str:
    """`text` is plain, or a report's HTML."""
    for flagged, plain in _HERE.items():
        text = re.sub(flagged, plain, text)
    return text


def without_folders(html: str, game: Path, home: Path) -> str:
    """A game's own files go by their names, whether in its folder or in the copy that a question was asked of."""
    copy = re.escape(escape(str(home / "asked"))) + r"[\\/][0-9]+[\\/][^\\/<]+"
    return re.sub(rf"(?:{copy}|{re.escape(escape(str(game)))})[\\/]", "", html)


SNAG_COMMAND = re.compile(
    r"To see the first: evenhand replay [^<]*?(runs[\\/][^<]*?)(?:&#3[49];)? --players (\d) --game (\d+)"
)
