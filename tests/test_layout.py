"""What `lint-imports` cannot check: that the reference models stand apart, and that a game's page is complete."""

import ast

from simulator.games.assemble import GAME
from simulator.games.assemble.vocabulary import VERBS
from simulator.interface.design import is_assumed
from tests.support import ROOT

LAYERS = ["evenhand", "reports", "analyses", "strategies", "simulator", "configs"]


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_the_reference_model_shares_no_code_with_the_engine():
    names = {name.split(".")[0] for file in (ROOT / "tests/reference").glob("*.py") for name in imports(file)}
    assert "random" in names
    assert not names & {*LAYERS, "tests"}


def test_assembles_page_covers_every_setting_and_effect():
    page = (ROOT / "docs/games/assemble.md").read_text(encoding="utf-8")
    for name in GAME.settings.model_fields.keys() - {"max_moves"}:
        row = next(line for line in page.splitlines() if line.startswith(f"| `{name}` |"))
        assert row.endswith("| assumed |") == is_assumed(GAME.settings, name)
    assert all(f"`{word}`" in page for word in VERBS)
