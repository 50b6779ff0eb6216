"""Whatever is guessed, dropped or played as a blank is said."""

import time

import pytest

import evenhand
from analyses.service.loaded_game import LoadedGame
from analyses.service.manifests import manifest_of
from tests.simulator.sheets.saving import Struck, deck, refusal, save_ods, save_text, save_xlsx, text
from tests.support import lab_game, own_assemble, rewrite, set_up_for

HEAD = ["Name", "Copies"]
in_each_workbook = pytest.mark.parametrize("save", [save_xlsx, save_ods])


def notes(file, **options):
    return " ".join(evenhand.sheet(file, **options)["notes"])


def place_of(file, **options):
    with pytest.raises(evenhand.InputError) as caught:
        evenhand.sheet(file, **options)
    problem = caught.value.details[0]
    return problem.file, problem.tab, problem.column, problem.row


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ('Otter|4|"Look out\nHeron|1|Wades\nPike|2|Swims 9"', ("C", 2)),
        ('Otter|4|Dives\nHeron|1|"\nPike|2|"', ("C", 3)),
        ('Otter|4|"Look out\n\nHeron|1\nPike|2|Swims 9"', ("C", 2)),
        ('Otter|4|"Look out\nHeron|1|Wades\nPike|2|Swims\n', ("C", 2)),
        ('Otter|4|"Look out\nHeron|1|Say "now" or never\nPike|2|Swims', ("C", 2)),
    ],
)
def test_a_stray_quotation_mark_never_swallows_cards(rows, cell, separator):
    file = text(f"name|qty|text\n{rows}".replace("|", separator))
    assert "quotation mark" in refusal(file)
    assert place_of(file) == (file, None, *cell)
    assert deck(file, stray_quotes=True) == {"Otter": 4, "Heron": 1, "Pike": 2}


@pytest.mark.parametrize(
    "content",
    [
        'name,qty,text\n"Otter,4,Dives\nHeron,1,Wades 9"\n',
        'name\ttext\nOtter\t"Dives\nHeron\tWades 9"\n',
        'name\tqty\ttext\n"Otter\t4\tDives 9"\nHeron\t1\tWades',
        'name,qty\nOtter,4\n"Heron,1',
    ],
)
def test_a_stray_quotation_mark_in_any_column(content):
    assert "quotation mark" in refusal(text(content))
    assert evenhand.sheet("cards.csv", stray_quotes=True)["cards"] == 2


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize(
    "words",
    ["Choose:\nGain 1, 2, or 3", "Roll\n1,2,3", "Roll 1,2\nor 3, 4", "a, b\nc, d\n", "Pay 1; draw\nPay 2; 3", "A\n\nB"],
)
def test_a_cell_of_several_lines_is_not_a_stray(words, separator):
    for order in ((0, 1, 2, 3), (0, 2, 1, 3), (2, 0, 3, 1), (1, 0, 3, 2)):
        rows = [["name", "qty", "text", "more"], ["Otter", 4, words, words], ["Heron", 1, words, "x"]]
        assert deck(save_text([[row[at] for at in order] for row in rows], separator=separator)) == {
            "Otter": 4,
            "Heron": 1,
        }


@in_each_workbook
@pytest.mark.parametrize("how", ["hand", "filter", "group"])
def test_a_hidden_row_is_dealt_with_a_note_until_it_is_left_out(save, how):
    file = save({"River": [HEAD, ["Otter", 4], ["Heron", 1], ["Pike", 2], ["", 7]]}, hidden_rows={3: how})
    assert deck(file) == deck(file, skip_hidden=True, keep="Heron") == {"Otter": 4, "Heron": 1, "Pike": 2}
    assert 'Row 3 ("Heron") is hidden' in notes(file)
    assert deck(file, skip_hidden=True) == {"Otter": 4, "Pike": 2}
    assert evenhand.sheet(file, skip_hidden=True)["skipped"][0] == {"row": 3, "reason": "hidden", "text": "Heron, 1"}


@in_each_workbook
def test_what_is_struck_through_is_read_with_a_note(save):
    rows = [
        HEAD,
        [Struck("Otter"), 4],
        ["Heron", Struck("1")],
        [[Struck("Old"), " Pike"], 2],
        [[Struck("E"), Struck("el")], 3],
    ]
    file = save({"River": rows})
    assert deck(file) == {"Otter": 4, "Heron": 1, "Old Pike": 2, "Eel": 3}
    assert 'Rows 2 ("Otter") and 5 ("Eel") are each struck through' in notes(file)
    assert 'struck through in B3 ("1") and A4 ("Old Pike")' in notes(file)
    assert deck(file, skip_struck=True) == {"Heron": 1, "Old Pike": 2}


@in_each_workbook
def test_a_hidden_column_is_noted_if_it_is_read(save):
    tabs = {"River": [[*HEAD, "Art"], ["Otter", 4, "otter.png"]]}
    assert 'B ("Copies")' in notes(save(tabs, hidden_columns=[1]))
    assert notes(save(tabs, hidden_columns=[2])) == ""


def test_a_hidden_tab_is_noted_whether_or_not_it_is_read():
    file = save_xlsx({"New": [HEAD, ["Otter", 4]], "Old": [HEAD, ["Eel", 1]]}, hidden=["Old"])
    assert 'not looked at: "Old"' in notes(file)
    assert "This tab is hidden" in notes(file, tab="Old")


@in_each_workbook
@pytest.mark.parametrize(
    ("merge", "rows", "cards"),
    [
        ("C2:D2", [["Ant", 9, 2], ["Bee", 9, 1, 3]], [(9, 2, 2), (9, 1, 3)]),
        ("B2:D2", [["Ant", 9], ["Bee", 9, 1, 3]], [(9, 9, 9), (9, 1, 3)]),
        ("C2:D3", [["Ant", 9, 2], ["Bee", 9]], [(9, 2, 2), (9, 2, 2)]),
        ("B2:B3", [["Ant", 9, 2], ["Bee", "", 1]], [(9, 2, 0), (9, 1, 0)]),
    ],
)
def test_a_merged_number_belongs_to_every_cell_that_it_covers(save, merge, rows, cards):
    folder = lab_game()
    file = save({"Cards": [[*HEAD, "Points", "Trick"], *rows]}, merges=[merge])
    design = set_up_for(folder, edits={"sheets.cards.file": file}).loaded.design
    assert [(row.copies, row.points, row.trick) for row in design.sheets["cards"].rows] == cards
    assert merge in design.notes[0]


@in_each_workbook
def test_merged_headings_names_and_text_are_not_copied_sideways(save):
    rows = [["Name", "Text", "Copies"], ["Mammals"], ["Otter", "Dives", 4], [], ["Heron", "Wades a very long way"]]
    file = save({"River": rows}, merges=["A2:C2", "A3:A4", "B5:C5"])
    assert deck(file) == {"Otter": 4, "Heron": 1}
    assert "read in the first alone: B5:C5" in notes(file)


@in_each_workbook
def test_a_count_column_does_not_outweigh_a_tabs_name_or_length(save):
    cards = [["Name", "Cost"], ["Otter", 1], ["Heron", 2], ["Pike", 3]]
    tokens = [["Name", "Qty"], ["Fish", 30]]
    for name in ("Cards", "River"):
        file = save({"Bits": tokens, name: cards, "Weather": [["Name", "Text"], ["Rain", "Wet"]]})
        assert f'"Bits", "{name}" and "Weather" could each hold the cards. To choose one, pass tab="{name}"' in refusal(
            file
        )
    assert deck(save({"Deck": tokens, "Ideas": cards})) == {"Fish": 30}


@pytest.mark.parametrize(
    "save", [save_text, lambda rows: save_xlsx({"River": rows}), lambda rows: save_ods({"River": rows})]
)
@pytest.mark.parametrize(("column", "cell"), [(40, "AO3"), (1500, "BES3")])
def test_a_stray_cell_far_to_the_right_is_noted(save, column, cell):
    file = save([HEAD, ["Otter", 4], ["Heron", 1, *[""] * (column - 2), "oops"]])
    assert deck(file) == {"Otter": 4, "Heron": 1}
    assert f'{cell} ("oops")' in notes(file)


def test_a_stray_cell_far_below_is_noted():
    rows = [HEAD, ["Otter", 4], *[[]] * 30_000, ["", "oops"]]
    for file in (save_text(rows), save_xlsx({"River": rows})):
        assert (deck(file), 'B30003 ("oops")' in notes(file)) == ({"Otter": 4}, True)


def test_data_under_no_header_and_cards_above_it_are_noted():
    assert "Row 3 has data under no header" in notes(text("name,qty,,\nOtter,4,,\nHeron,1,Pike,2"))
    assert notes("cards.csv", ignore=["C", "D"]) == ""
    assert "Row 1 is above the header" in notes(text("Heron,1\nName,Qty\nOtter,4"))


def test_a_card_with_no_name_is_dealt_when_it_is_kept():
    file = text("name,kind,qty\nOtter,beast,4\n ,filler,5\n")
    assert "keep=[3]" in refusal(file)
    assert deck(file, keep=[3]) == {"Otter": 4, "Unnamed (row 3)": 5}


def test_every_refusal_has_its_place_as_data():
    assert place_of(save_xlsx({"River": [HEAD, ["Otter", "four"]]})) == ("cards.xlsx", "River", "B", 2)
    assert place_of(save_ods({"River": [["Title"], [*HEAD, "copies"], ["Otter", 1, 2]]})) == (
        "cards.ods",
        "River",
        "C",
        2,
    )
    assert place_of("cards.ods", tab="Lake") == ("cards.ods", None, None, None)
    assert place_of(text("Beast,Qty\nOtter,4")) == ("cards.csv", None, None, 1)
    assert (
        place_of("cards.csv", name_column="Fish")
        == place_of("cards.csv", encoding="x")
        == ("cards.csv", None, None, None)
    )
    assert place_of(text("name" + ",x" * 1000)) == ("cards.csv", None, "ALM", 1)


@pytest.mark.parametrize(
    ("rows", "cards"),
    [
        (
            lambda: [
                ["name", *(f"c{x}" for x in range(499))],
                *([f"Card {y}", *range(y, y + 499)] for y in range(999)),
            ],
            999,
        ),
        (lambda: [["name", *(f"c{x}" for x in range(499))], *([y, *range(y, y + 499)] for y in range(999))], 999),
        (
            lambda: [HEAD, *(row for y in range(4000) for row in ([f"Card {y}", 1], [], ["Total", 1], ["Heading"]))],
            4000,
        ),
    ],
)
def test_large_sheets_are_read_quickly(rows, cards):
    file = save_text(rows())
    start = time.process_time()
    assert evenhand.sheet(file)["cards"] == cards
    assert time.process_time() - start < 4


def heroes_with(title, words="Draw two cards."):
    cards = [
        {"name": "Coded", title: words, "effect": "per", "of": "Might", "amount": 1, "icons": "Might", "copies": 20},
        {"name": "Uncoded", title: words, "points": 3, "copies": 20},
        {"name": "Plain", title: "-", "points": 3, "copies": 20},
        {"name": "Cut", title: words, "copies": 0},
    ]
    return own_assemble(cards)


@pytest.mark.parametrize(
    "title", ["Rules Text", "Ability", "Card text", "# rules", "Description", "On recruit", "Regeltext"]
)
@pytest.mark.parametrize("ignored", [False, True])
def test_cards_with_rules_text_and_no_effect_come_first(title, ignored):
    edits = {"sheets.heroes.ignore": title} if ignored else {}
    folder = heroes_with(title)
    warning = manifest_of(set_up_for(folder, 2, edits)).warnings[0]
    assert warning.startswith("1 card has rules text but no coded effect")
    assert ": Uncoded. " in warning
    assert evenhand.check(folder, cards=True, edits=edits)["notes"][0] == warning
    for silenced in (title, "uncoded"):
        assert set_up_for(folder, 2, edits | {"sheets.heroes.no_effect": silenced}).loaded.design.warnings == []


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Flavor Text", "Draw your sword, and gain 1 friend."),
        ("Art notes", "Draw her holding 2 cards"),
        ("Description", "A tall woman in a green cape."),
        ("Text", '"Nobody gets past me."'),
        ("Designer notes", "Maybe draw a card?"),
        ("Rarity", "Rare"),
    ],
)
def test_flavour_and_notes_are_not_rules_text(title, words):
    assert set_up_for(heroes_with(title, words), 2).loaded.design.warnings == []


def test_rules_text_in_a_game_that_has_no_effect_column():
    folder = lab_game()
    (folder / "cards.csv").write_text("name,copies,Rules\nAnt,9,Steal a card\nBee,9,\n")
    assert ": Ant. " in set_up_for(folder).loaded.design.warnings[0]
    rewrite(folder / "game.toml", '"cards.csv"', '"cards.csv"\nno_effect = ["Rules"]')
    assert set_up_for(evenhand.init(folder, "book", workbook=True)).loaded.design.warnings == []


def test_an_effect_may_be_coded_on_another_sheet():
    units = evenhand.init("gundam-assemble", "mine") / "units.csv"
    header, *rows = units.read_text("utf-8").splitlines()
    units.write_text(
        "\n".join([f"{header},Abilities", *(f"{row},Moves twice" for row in rows[:2]), *rows[2:]]), "utf-8"
    )
    assert LoadedGame.open("mine")[0].design.warnings == []


def test_a_card_that_starts_with_a_hash_is_mentioned_and_a_remark_is_not():
    file = text("name,qty\nOtter,4\n# 1 Fan,2\n# ask about art\nPike,1\n")
    assert 'Row 3 ("# 1 Fan, 2") is skipped for starting with #' in notes(file)
    assert "art" not in notes(file).replace("starting", "")
    assert deck(file, keep=[3]) == {"Otter": 4, "# 1 Fan": 2, "Pike": 1}


def test_a_header_with_words_in_brackets_is_named():
    assert '"Copies (old)" is read as the copies column' in notes(text("name,Copies (old)\nOtter,4\n"))


def test_an_extra_cell_is_shown():
    assert '"nerf?" is under none' in refusal(text("name,qty\nOtter,4,nerf?\nPike,1\n"))


def test_a_card_that_was_never_filled_in_is_mentioned():
    heroes = [{"name": f"Hero {number}", "copies": 12, "points": number} for number in range(6)]
    folder = own_assemble([*heroes, {"name": "To do", "copies": 2}])
    notes = evenhand.check(folder, players=2, games=20, watch=1)["notes"]
    assert "Row 8 is dealt with a name and a count, and nothing else" in " ".join(notes)


def test_the_games_columns_that_are_lacking_are_named_beside_those_ignored():
    heroes = [{"name": f"Hero {number}", "copies": 12, "VP": number, "Faction": "Mind"} for number in range(6)]
    said = " ".join(evenhand.check(own_assemble(heroes), players=2, games=20, watch=1)["notes"])
    assert "were ignored: VP, Faction. It has no column for" in said
    assert "points" in said
    with pytest.raises(evenhand.InputError, match='Head their column "insignia"'):
        evenhand.check(own_assemble(heroes, [{"name": "Brains", "insignia": "Mind", "effect": "most", "amount": 2}]))
