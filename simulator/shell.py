"""Commands that a person can paste."""

import os
import re
import shlex
from collections.abc import Sequence


def command_line(words: Sequence[object]) -> str:
    """A command to paste. Double quotes suit every shell, unless the word holds something that one would expand."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w@+=:,./-]+" if os.name != "nt" else r"[\w+=:./\\-]+", word):
            return word
        return shlex.quote(word) if os.name != "nt" and re.search(r'["$`\\!]', word) else f'"{word}"'

    return " ".join(quoted(str(word)) for word in words)
