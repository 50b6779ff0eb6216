"""What was guessed, dropped or played as a blank is said near the top."""

import pytest

import evenhand
from analyses.measures.results import Results
from reports.report import Report
from simulator.storage.run_folder import RunFolder
from tests.released.test_stored import unpacked
from tests.reports.support import printed, told_every_way
from tests.support import QUIETLY, lab_game, write_sheet


def stored(name):
    return Results.stored(RunFolder.open(unpacked(name)[0]))


def opening(results, most):
    return [(finding["kind"], finding["text"]) for finding in Report(results).summary()["findings"][:most]]


def test_notes_on_the_sheets_come_straight_after_the_warnings():
    results = stored("python-game")
    usual = opening(results, 1)
    results.manifest.notes = ["Row 3 is skipped.", "Row 9 is one copy."]
    results.manifest.warnings = ["The deck is thin."]
    notes = [("note", "Row 3 is skipped."), ("note", "Row 9 is one copy.")]
    assert opening(results, 4) == [("warning", "The deck is thin."), *notes, *usual]


def test_the_terminal_shows_every_warning_and_note_however_many_there_are():
    results = stored("python-game")
    results.manifest.warnings = [f"Deck {number} is thin." for number in range(12)]
    results.manifest.notes = ["Row 3 is skipped."]
    text = printed(Report(results))
    assert all(sentence in text for sentence in [*results.manifest.warnings, "Row 3 is skipped.", "The report has"])


def test_notes_push_no_other_finding_out_of_the_terminal():
    results = stored("python-game")
    usual = printed(Report(results)).split()
    results.manifest.notes = ["Guessed."]
    with_note = printed(Report(results)).split()
    at = with_note.index("Guessed.")
    assert with_note[: at - 1] + with_note[at + 1 :] == usual


def test_many_notes_are_one_finding_that_loses_none():
    results = stored("compare")
    results.manifest.notes = [f"Row {number} is skipped." for number in range(2, 12)]
    (first, text), (second, _) = opening(results, 2)
    assert (first, second) == ("note", "answer")
    assert all(note in text for note in results.manifest.notes)


@pytest.mark.parametrize(
    ("name", "versions"),
    [
        ("compare", "cards.Ant.points=5"),
        ("sweep", "rules.head_start=0, rules.head_start=5 and rules.head_start=10"),
        ("suggest", "the suggested edits"),
    ],
)
def test_what_only_other_versions_say_is_said_once_with_their_names(name, versions):
    results = stored(name)
    results.manifest.notes = ["All say this."]
    for _, arm in results.beside:
        arm.manifest.notes = ["All say this.", "Row 3 is skipped."]
        arm.manifest.warnings = ["The deck is thin."]
    assert opening(results, 3) == [
        ("warning", f"With {versions}: The deck is thin."),
        ("note", "All say this."),
        ("note", f"With {versions}: Row 3 is skipped."),
    ]
    assert printed(Report(results)).count("Row 3 is skipped.") == 1
    assert "Row 3" not in printed(Report(results, plain=True))


def test_a_guess_about_a_variants_own_sheet_opens_a_comparison():
    game = lab_game()
    write_sheet(game / "arty.csv", [{"name": f"Card {number}", "copies": 2, "Art": "oil"} for number in range(8)])
    (game / "variants").mkdir(exist_ok=True)
    (game / "variants/arty.toml").write_text(f'[sheets.cards]\nfile = "{(game / "arty.csv").resolve().as_posix()}"\n')
    options = {"players": 2, "games": 100, "strategies": ["random"]}
    first = evenhand.compare(game, variants="arty", **options, **QUIETLY).findings()[0]
    assert first.startswith("With arty: ")
    assert "Art" in first


def test_the_page_gives_the_version_of_the_rules():
    results = stored("bot-file")
    results.manifest.rules_version = 7
    assert "version 7 of the game&#39;s rules" in told_every_way(Report(results))
