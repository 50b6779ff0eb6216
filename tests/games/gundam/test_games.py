"""Whole games on the compiled kernel."""

import numpy as np
import pytest

from simulator.engine.ratios import WIN, Measure
from simulator.engine.rows import Column
from simulator.games.gundam_assemble.records import Breakdown
from simulator.kit import raw
from tests.games.gundam.position import NAME
from tests.games.gundam.random_content import random_edits
from tests.support import command, play, ready

MAPS = [[], ["azure-fang"], ["gravedigger"], ["lockdown"], ["scrapyard-stand-in"]]


def batch_of(games, strategies=(), variants=(), edits=None):
    loaded, table = ready(NAME, 2, strategies, variants, edits)
    return table.components, loaded.kernel().play(table.input, 0, games)


def win_share(batch, measure):
    ratio = batch.ratios[measure][0]
    return ratio["y"] / ratio["n"] / WIN


@pytest.mark.parametrize("variants", [*MAPS, ["five-a-side"]])
def test_heuristic_beats_random_in_95_games_in_100(variants):
    assert win_share(batch_of(200, ["heuristic", "random"], variants)[1], Measure.STRATEGY) >= 0.95


@pytest.mark.parametrize("strategy", ["brawler", "objective"])
def test_the_other_bots_beat_random_and_lose_to_heuristic(strategy):
    assert win_share(batch_of(200, [strategy, "random"])[1], Measure.STRATEGY) >= 0.95
    assert win_share(batch_of(600, [strategy, "heuristic"])[1], Measure.STRATEGY) < 0.5


@pytest.mark.parametrize("variants", MAPS[:3])
def test_neither_side_of_a_symmetric_map_wins_more_mirror_matches(variants):
    _, batch = batch_of(2400, variants=[*variants, "mirror"])
    blue, red = batch.rows[Column.SCORES : Column.SCORES + 2]
    lead = (blue - red).reshape(-1, 2).mean(axis=1)  # by deal
    assert abs(lead.mean()) < 3 * lead.std() / np.sqrt(len(lead))
    assert win_share(batch, Measure.SEAT) == pytest.approx(0.5, abs=0.04)


def test_bots_use_every_weapon_ability_and_card_and_all_points_have_a_source():
    components, batch = batch_of(1200, variants=["gravedigger"])
    sums = {
        breakdown: dict(zip(rows, raw(batch.world.breakdowns[breakdown].rows), strict=False))
        for breakdown, rows in components.breakdown_rows.items()
    }
    uses = sums[Breakdown.WEAPON_USES], sums[Breakdown.ABILITIES], sums[Breakdown.CARDS]
    assert list(map(len, uses)) == [29 + 3, 35 + 3 + 1, 45]
    assert not [name for rows in uses for name, times in rows.items() if not times]
    assert sum(sums[Breakdown.POINTS].values()) == batch.rows[Column.SCORES : Column.SCORES + 2].sum()


@pytest.mark.parametrize("seed", range(3))
def test_any_content_that_the_sheets_accept_plays_to_the_end(seed):
    _, batch = batch_of(200, ["heuristic", "random"], MAPS[seed + 2], random_edits(seed))
    assert batch.ratios[Measure.SEAT][0]["n"] == 200


def test_a_run_reports_units_cards_sides_and_the_board_and_replays_uncompiled():
    run = play(NAME, games=600, out="run", write_report=True)
    page = (run.path / "report.html").read_text(encoding="utf-8")
    wanted = [
        "Going first",
        "Blue side of the map",
        "Barbatos",
        "Quick Block",
        "Damage for each TL spent",
        "unofficial",
    ]
    assert not [words for words in [*wanted, "Garrisons rescued", "Where units fall", "<polygon"] if words not in page]
    assert len(run.summary()["results"][0]["cards"]) == 15 + 45
    replay = command("replay", "run", "--game", 2)  # fails unless it ends as the compiled game did
    assert replay.exit_code == 0, replay.stderr
    assert "The end of Phase 2" in replay.stdout


def test_named_squads_get_a_grid_with_mirror_matches():
    components, batch = batch_of(400, variants=["box-squads"])
    assert len(components.sides) == 5
    assert np.count_nonzero(batch.ratios[Measure.MATCHUP]["n"]) == 25
