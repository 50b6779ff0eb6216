"""Saying which ratings rest on a guess, and which rulings come from fans."""

import html
from pathlib import Path

import pytest

import evenhand
from simulator.games.gundam_assemble import rulings
from tests.games.gundam.position import NAME, load
from tests.support import ROOT, play, write_sheet

UNKNOWN, ASSUMED, GARRISONS = "an unknown area pattern", "an assumed area pattern", "whether effects hurt Garrisons"


def resting_on(guess, *variants, **edits):
    return {card.name for card in load(*variants, **edits)[1].cards if f"Rests on {guess}" in card.text}


def test_a_cards_text_names_each_guess_that_its_rating_rests_on():
    assert resting_on(UNKNOWN) == {"Guncannon", "All In"}
    assert resting_on(ASSUMED) == {"Guntank"}
    units = {"Zaku II", "Vidar", "Delta Plus", "Darilbalde"}
    assert resting_on(GARRISONS) == units | {"Psycho-Frame Overload", "Drone Assault"}
    assert resting_on(f"{GARRISONS} (Beam Saber, Isvara B Type)") == {"Darilbalde"}


@pytest.mark.parametrize(
    ("edits", "guess", "gained", "lost"),
    [
        ({"weapons.240mm Cannon.unit": "Epyon"}, UNKNOWN, {"Epyon"}, {"Guncannon"}),
        ({"weapons.240mm Cannon.area": "Long cone"}, UNKNOWN, set(), {"Guncannon", "All In"}),
        ({"tactics.War Edge.area": "Unknown"}, UNKNOWN, {"War Edge"}, set()),
        ({"areas.Blast.assumed": "no", "areas.Long cone.assumed": "yes"}, ASSUMED, {"Wing Zero"}, {"Guntank"}),
        ({"abilities.Char Kick.target": "one enemy unit within 1"}, GARRISONS, set(), {"Zaku II"}),
        ({"abilities.Char Kick.unit": "Epyon"}, GARRISONS, {"Epyon"}, {"Zaku II"}),
    ],
)
def test_what_rests_on_a_guess_follows_a_designers_edits(edits, guess, gained, lost):
    assert resting_on(guess, **edits) == resting_on(guess) - lost | gained


def test_notes_name_only_what_can_turn_up(tmp_path):
    write_sheet(tmp_path / "one.csv", [{"name": "Mine", "units": "Guncannon + Epyon + Barbatos"}])
    components = load(**{"sheets.squads.file": str(tmp_path / "one.csv"), "rules.deck_size": 0})[1]
    (note,) = components.notes
    assert note.startswith("The rating of Guncannon rests on an unknown area pattern, played as Hammer.")


def test_nothing_rests_on_garrisons_on_a_map_with_none(tmp_path):
    write_sheet(tmp_path / "bare.csv", [{"name": "1", "a": "0 blue base", "b": "0", "c": "0 red base"}])
    assert not resting_on(GARRISONS, **{"sheets.map.file": str(tmp_path / "bare.csv")})


def test_a_report_opens_with_the_guesses_and_lists_the_fans_rulings():
    run = play(NAME, games=200, out="run", write_report=True)
    opening = " ".join(finding["text"] for finding in run.summary()["findings"][:3])
    wanted = ("Guncannon", "rules.unknown_area", "Guntank", "Zaku II", "Darilbalde", "rules.effects_hurt_garrisons")
    assert not [words for words in wanted if words not in opening]
    page = html.unescape((run.path / "report.html").read_text(encoding="utf-8"))
    assert "Rests on an unknown area pattern (240mm Cannon)" in page
    assert not [ruling for ruling in rulings.FROM_FANS if f"From fans' sources: {ruling}" not in page]


def test_reading_the_cards_back_gives_the_notes():
    assert sum(" on " in note and "rating" in note for note in evenhand.check(NAME, cards=True)["notes"]) == 3


def test_the_page_lists_every_ruling():
    page = (ROOT / "docs/games/gundam-assemble.md").read_text(encoding="utf-8")
    assert not [ruling for ruling in (*rulings.FROM_FANS, *rulings.UNSETTLED) if f"- {ruling}\n" not in page]


def test_a_sheet_of_patterns_with_no_hammer_still_plays_and_says_with_what():
    Path("mine.csv").write_text("name,hexes\nBlast,centre + N + S\nShort cone,N\nLong cone,N + N N\n")
    found = evenhand.check("gundam-assemble", cards=True, edits={"sheets.areas.file": "mine.csv"})
    assert "an unknown area pattern, played as Blast" in " ".join(found["notes"])
