"""Commands that a person can paste."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence


def command_line(words: Sequence[object]) -> str:
    """A command to paste. Double quotes suit every shell, unless the word holds something that one would expand."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w@+=:,./-]+" if os.name != "nt" else r"[\w+=:./\\-]+", word):
            return word
        if os.name == "nt":  # as Command Prompt reads it. The space makes `list2cmdline` add the quotes
            return '"' + subprocess.list2cmdline([f" {word}"]).removeprefix('" ')
        return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'

    return " ".join(quoted(str(word)) for word in words)
