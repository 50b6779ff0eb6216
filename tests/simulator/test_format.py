"""Format 1 is described apart from the live classes."""

import json

import polars as pl
import pytest

import evenhand
from simulator.engine.ratios import Measure
from simulator.engine.rows import Column
from simulator.storage import format_1
from simulator.storage.manifest import Manifest
from tests.support import ROOT, command, play

MANIFESTS = sorted((ROOT / "tests/stored").rglob("manifest.json"))


def holds(written, stored):
    """Whether all that was stored is still written, under the same names."""
    if isinstance(stored, dict):
        return all(key in written and holds(written[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(written) == len(stored) and all(map(holds, written, stored))
    return written == stored


def test_every_stored_manifest_is_written_back_as_it_was_read():
    assert len(MANIFESTS) > 30
    for file in MANIFESTS:
        stored = json.loads(file.read_bytes())
        assert holds(json.loads(format_1.manifest_text(format_1.read_manifest(stored))), stored), file


def test_a_live_class_cannot_change_what_is_stored():
    class Grown(Manifest):
        colour: str = "red"

    manifest = format_1.read_manifest(json.loads(MANIFESTS[0].read_bytes()))
    with pytest.raises(ValueError, match="colour"):
        format_1.manifest_text(Grown(**dict(manifest)))


def test_every_measure_and_column_has_a_stored_name():
    assert set(format_1.MEASURES) == set(Measure)
    assert set(format_1.GAME_COLUMNS) == set(Column) - {Column.SCORES}


def test_a_new_run_stores_the_names_that_the_release_did():
    def names(folder):
        sums, games = (pl.read_parquet(min(folder.glob(f"{kind}/*/*.parquet"))) for kind in ("sums", "games"))
        return {*sums["measure"], *sums.columns, *games.columns}

    run = play("assemble", players=4, games=22, strategies=["heuristic", "collector"])
    assert names(ROOT / "tests/stored/822d40f/runs/assemble") <= names(run.path)


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest.update(counts=[]),
        lambda manifest: manifest.update(strategies=[]),
        lambda manifest: manifest.update(games=0),
        lambda manifest: manifest.update(format="1"),
        lambda manifest: manifest.update(kept_code={"anywhere": "../.."}),
        lambda manifest: manifest["counts"][0].update(lineup=[0, 5]),
        lambda manifest: manifest["counts"][0].update(games_per_deal=0),
        lambda manifest: manifest["arms"][0].update(folder="../../elsewhere"),
        lambda manifest: manifest["arms"][0].update(role="stranger"),
    ],
)
def test_a_manifest_that_makes_no_sense_is_called_damaged(change):
    file = evenhand.compare("pig", games=10, edits={"rules.goal": 9}, workers=1, out="out").path / "manifest.json"
    manifest = json.loads(file.read_bytes())
    change(manifest)
    file.write_text(json.dumps(manifest))
    for words in (["report", "out"], ["replay", "out"], ["run", "--resume", "out"]):
        result = command(*words)
        assert (result.exit_code, "manifest.json: this file is damaged" in result.stderr) == (2, True)
