"""Copying a shipped game's code into a designer's folder, by the steps of docs/writing-a-game.md."""

import shutil

import evenhand
from tests.support import ROOT, rewrite


def copy_with_code(name, folder):
    folder = evenhand.init(name, folder)
    module = name.replace("-", "_")
    _copy(ROOT / "simulator/games" / module, folder / "my_rules")
    _copy(ROOT / "strategies/features" / module, folder / "my_features")
    for file in folder.rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace(f"simulator.games.{module}", "my_rules"), encoding="utf-8")
    (folder / "rules.py").write_text("from my_rules import GAME\n", encoding="utf-8")
    (folder / "features.py").write_text("from my_features import FEATURES\n", encoding="utf-8")
    rewrite(folder / "game.toml", f'code = "{name}"', 'code = "rules.py"\nfeatures = "features.py"')
    return folder


def _copy(source, target):
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copyfile(source.with_suffix(".py"), target.with_suffix(".py"))
