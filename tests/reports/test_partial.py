"""Reports of runs that lack games, and of results that are still growing in memory."""

import shutil
from dataclasses import replace

import pytest

import evenhand
from analyses.plans.compare import plan_compare
from analyses.plans.knobs import KnobSpec
from analyses.plans.run import plan_run
from analyses.plans.suggest import plan_suggest
from analyses.plans.sweep import plan_sweep
from analyses.plans.tournament import plan_tournament
from analyses.plans.tune import plan_tune
from analyses.service.service import Service
from analyses.service.specs import Execution, RunSpec
from reports.report import Report
from simulator.storage.totals import Totals
from tests.released.test_stored import unpacked
from tests.reports.support import told_every_way
from tests.support import ROOT, as_edits, command

WITH_ARMS = ["python-game", "robust", "compare", "sweep", "tournament", "tune", "suggest"]
PARTIAL = "This run is partial"


def unplay(folder, players="*"):
    for parts in [*folder.glob(f"sums/{players}-players"), *folder.glob(f"games/{players}-players")]:
        shutil.rmtree(parts)


def without(name, arms, remove=unplay):
    """A copy of a stored run, without the games of the arms whose folders match."""
    folder, _ = unpacked(name)
    found = list(folder.glob(f"arms/{arms}"))
    assert found
    for arm in found:
        remove(arm)
    return evenhand.open_run(folder)


@pytest.mark.parametrize("name", WITH_ARMS)
@pytest.mark.parametrize("arms", ["1-*", "2-*", "*"])
@pytest.mark.parametrize("remove", [unplay, shutil.rmtree], ids=["unplayed", "lost"])
def test_a_run_that_lacks_arms_has_a_report_that_opens_with_a_warning(name, arms, remove):
    result = without(name, arms, remove)
    assert result.findings()[0].startswith(PARTIAL)
    assert result.summary()["partial"]
    text = told_every_way(result._report)
    assert ("evenhand run --resume" in text) == (remove is unplay)
    assert ("their folders are gone" in text) == (remove is shutil.rmtree)


def test_a_run_with_games_at_only_some_player_counts_reports_those():
    folder, _ = unpacked("python-game")
    unplay(folder, players=3)
    done = command("report", folder)
    assert (done.exit_code, PARTIAL in done.stdout) == (0, True)
    assert "two-player" in done.stdout
    assert "three-player" not in told_every_way(evenhand.open_run(folder)._report)


@pytest.mark.parametrize("remove", [unplay, shutil.rmtree], ids=["unplayed", "lost"])
def test_suggested_edits_are_not_judged_before_they_are_played(remove):
    result = without("suggest", "1-the-suggested-edits", remove)
    assert (result.summary()["status"], result.missed) == ("undecided", False)
    assert any(finding.startswith("The search chose 1 edit.") for finding in result.findings())


def test_a_second_bots_games_keep_their_name_when_the_others_are_missing():
    assert without("suggest", "2-before").table("second_bot")["version"].to_list() == ["After"]


def test_no_strategy_is_dominant_while_one_of_its_rivals_is_unplayed():
    result = without("tournament", "[23]-*")
    assert result.table("matches").filter(strategy="hold-at-20")["verdict"].to_list() == ["matters"]
    assert result.summary()["results"][0]["dominant"] is None
    assert "dominant" not in " ".join(result.findings())


def test_a_tuned_weight_is_not_dismissed_before_it_is_tried():
    assert "surely helps" not in " ".join(without("tune", "2-bank").findings())


def plan_of(kind, request):
    edits = as_edits({"cards.Ant.points": 6, "targets.card_effect": 5})
    spec = RunSpec(game=ROOT / "tests/lab", players=[2, 3], games=600, seed=1, edits=edits)
    knobs = [KnobSpec.parse("cards.Ant.points=0..6:6")]
    plans = {
        "run": lambda: plan_run(spec, cards=["Ant"]),
        "compare": lambda: plan_compare(spec, request),
        "sweep": lambda: plan_sweep(spec, knobs),
        "tournament": lambda: plan_tournament(replace(spec, strategies=["random", "heuristic"]), []),
        "tune": lambda: plan_tune(spec, request, None, [], rounds=1),
        "suggest": lambda: plan_suggest(spec, request, knobs, 1, "random"),
    }
    return plans[kind]()


@pytest.fixture(scope="module", params=["run", "compare", "sweep", "tournament", "tune", "suggest"])
def growing(request):
    with Service(workers=1) as service:
        served = service.request(Execution(store=False, batch_size=300))
        return list(served.play(plan_of(request.param, served)))


def test_results_with_no_folder_leave_out_the_commands_and_files_that_need_one(growing, tmp_path):
    report = Report(growing[-1])
    text = told_every_way(report)
    assert "How this was run" in text
    for absent in (PARTIAL, "evenhand replay", "CSV", "Report:", "Wrote:", "tuned.toml", "suggested.toml"):
        assert absent not in text
    summary = report.summary()
    assert [summary["folder"], summary["report"], summary.get("strategy"), summary.get("variant")] == [None] * 4
    assert not list(tmp_path.iterdir())


def test_growing_results_can_be_reported_at_every_moment(growing):
    partial = [results for results in growing if results.partial]
    assert partial
    for results in partial:
        warning = f"{PARTIAL}: it holds {results.games:,} of its {results.games_planned:,} games."
        assert Report(results).summary()["findings"][0]["text"] == warning


@pytest.mark.parametrize("unplayed", [[2], [2, 3]])
def test_arms_may_have_games_where_the_root_has_none(growing, unplayed):
    whole = growing[-1]
    results = replace(whole, totals=whole.totals | {players: Totals() for players in unplayed})
    report = Report(results)
    assert PARTIAL in told_every_way(report)
    assert 2 not in {finding.players for finding in report.findings}
