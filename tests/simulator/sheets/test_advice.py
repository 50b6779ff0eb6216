"""Any option that a message advises works when it is followed, wherever the sheet was given.

The advice is taken from the words of each message, as a person would take it.
"""

import json
import re
import shlex
import tomllib
from functools import partial
from pathlib import Path

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import evenhand
from analyses.service.loaded_game import LoadedGame
from simulator.interface.messages import advice_in, words_of
from simulator.loading.keys import Edit
from tests.simulator.sheets.saving import Struck, deck, save_ods, save_text, save_xlsx, text
from tests.support import as_edits, command, lab_game

NAMES = ["Otter", "Heron", "Pike", "Newt", "Vole's", "Eel, young"]
ODD_TITLES = ["Beast", "", "A", "B", 'The "beast"', "$beast", "Who's who"]
QUIRKS = [
    "odd name header", "no header", "two counts", "two names", "vague count", "nameless", "dash", "thousands",
    "heading", "total", "note", "spill", "misspelt", "rules text", "stray quote", "windows", "hidden", "struck",
    "two tabs", "hash",
]  # fmt: skip


@st.composite
def awkward_sheets(draw):
    """A function that saves a sheet with a quirk, in any order of columns, and perhaps on two tabs."""
    quirk = draw(st.sampled_from(QUIRKS))
    names = draw(st.lists(st.sampled_from(NAMES), min_size=3, max_size=5, unique=True))
    header = ["name", draw(st.sampled_from(["copies", "Qty"])), "points", draw(st.sampled_from(["Art", "C", "D"]))]
    cards = [[name, draw(st.integers(4, 9)), draw(st.integers(1, 9)), "x.png"] for name in names]
    card = draw(st.sampled_from(cards))
    match quirk:
        case "odd name header":
            header[0] = draw(st.sampled_from(ODD_TITLES))
            header[1] = draw(st.sampled_from([header[1], "Stock"]))
        case "two counts":
            header[1:3] = draw(st.sampled_from([["Qty", "Count"], ["copies", "copies"], ["copies", "Qty"]]))
        case "two names":
            header[0] = draw(st.sampled_from(["name", "Title"]))
            header[3] = draw(st.sampled_from(["name", "Title", "Card"]))
            for row in cards:
                row[3] = f"The {row[0]}"
        case "vague count":
            header[1] = "Amount"
            header[3] = draw(st.sampled_from(["Art", "Total"]))
        case "nameless":
            card[0] = cards[0][0] = " "
        case "dash":
            card[draw(st.integers(1, 2))] = draw(st.sampled_from(["-", "--", "n/a", "?"]))
        case "thousands":
            card[1] = draw(st.sampled_from(["4,000", "4.000"]))
        case "heading":
            cards.insert(1, ["Birds", "", "", ""])
        case "total":
            cards.append([draw(st.sampled_from(["", "Total"])), sum(row[1] for row in cards), "", ""])
        case "note":
            cards.append([draw(st.sampled_from(["Ask about art", "Remember " * 20])), "", "", ""])
        case "spill":
            header[3] = ""
        case "misspelt":
            header[2] = "Poinst"
        case "rules text":
            header[3] = "Rules text"
        case "hash":
            card[0] = f"# {card[0]}"
        case "windows":
            card[0] = "Café"
        case "struck":
            card[0] = Struck(card[0])
    order = draw(st.permutations(range(4)))
    rows = [[row[at] for at in order] for row in (cards if quirk == "no header" else [header, *cards])]
    rows = draw(st.sampled_from([[], [["River deck"], []]])) + rows
    if quirk == "stray quote":
        lines = ["\t".join(map(str, row)).replace("x.png", '"') for row in rows]
        return partial(text, "\n".join(lines) + "\n")
    workbook = draw(st.sampled_from([save_xlsx, save_ods]))
    if quirk == "hidden":
        return partial(workbook, {"River": rows}, hidden_rows={len(rows): "filter"})
    if quirk in ("struck", "two tabs") or (quirk != "windows" and draw(st.booleans())):
        twice = quirk == "two tabs" or (quirk in ("odd name header", "no header", "two counts") and draw(st.booleans()))
        return partial(workbook, dict.fromkeys(['Print "2"', "1"] if twice else ["River"], rows))
    return partial(save_text, rows, separator=draw(st.sampled_from(",;\t")), encoding="cp1252")


def read_by_command(file, followed):
    flags = [flag for words in followed for flag in shlex.split(words.removeprefix("add "))]
    result = command("sheet", file, *flags, "--json")
    said = json.loads(result.stdout)
    found = r"""add --(?:"[^"]*"|'[^']*'|[^.])+"""
    return result.exit_code == 0, [re.findall(found, words) for words in said.get("errors") or said["notes"]]


def read_in_python(file, followed):
    keywords = {}
    for words in followed:
        keywords |= eval(f"dict({words.removeprefix('pass ')})") if isinstance(words, str) else words
    try:
        return True, [[advice["keywords"]] for advice in evenhand.sheet(file, **keywords)["advice"]]
    except evenhand.InputError as error:
        problems = error.details
    assert not any("add --" in problem.worded() for problem in problems)
    return False, [[advice.worded(False) for advice in advice_in(problem.words)] for problem in problems]


def opened(for_command=True, **options):
    try:
        design = LoadedGame.open("lab", **options)[0].design
    except evenhand.InputError as error:
        loaded, messages = False, [problem.words for problem in error.details]
    else:
        loaded, messages = True, map(words_of, [*design.warnings, *design.notes])
    return loaded, [[advice.worded(for_command) for advice in advice_in(words)] for words in messages]


def with_keys(file, followed, where):
    keys = {"file": f"../{file}", "blank": ["?!"], "ignore": ["Artist"], "columns": {"trick": ""}}
    for words in followed:
        lines = re.fullmatch(rf"put (.*) under \[sheets.cards] in {where}(, in place of what is there)?", words)
        new = tomllib.loads(lines[1].replace(" and ", "\n"))
        assert bool(lines[2]) == bool(new.keys() & keys.keys())
        keys |= new
    return {"sheets": {"cards": keys}}


def read_by_game_file(file, followed):
    entries = {"code": "rules.py", "features": "features.py"} | with_keys(file, followed, "game.toml")
    Path("lab/game.toml").write_text(tomlkit.dumps(entries), "utf-8")
    return opened()


def read_by_variant(file, followed):
    Path("lab/new.toml").write_text(tomlkit.dumps(with_keys(file, followed, "new.toml")), "utf-8")
    return opened(variants=["lab/new.toml"])


def read_by_variant_tab(file, followed):
    rows = [["Variant", "Change", "Value"], ["new", "sheets.cards.file", f"../../{file}"]]
    for words in followed:
        rows += [
            ["", *change] for change in re.findall(r'(sheets\S+) the value "(.*?)"(?= and | in the variant new)', words)
        ]
    save_xlsx({"Rules": rows}, "lab/game.xlsx")
    toml = 'code = "rules.py"\nworkbook = "game.xlsx"\ntabs.variants = "Rules"\nsheets.cards.file = "cards.csv"'
    Path("lab/game.toml").write_text(toml)
    return opened(variants=["new"])


def read_by_set(file, followed):
    typed = [word for words in followed for word in shlex.split(words.removeprefix("add ")) if word != "--set"]
    return opened(edits=[Edit.parse(edit) for edit in (f"sheets.cards.file={file}", *typed)])


def read_by_edits(file, followed):
    edits = {"sheets.cards.file": file}
    for words in followed:
        edits |= eval("{" + words.removeprefix("add ").removesuffix(" to edits") + "}")
    return opened(for_command=False, edits=as_edits(edits))


WAYS = [
    read_by_command,
    read_in_python,
    read_by_game_file,
    read_by_variant,
    read_by_variant_tab,
    read_by_set,
    read_by_edits,
]


@pytest.mark.parametrize("read", WAYS)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(save=awkward_sheets())
def test_following_any_advice_once_works(read, save):
    if not Path("lab").exists():
        lab_game()
        Path("lab/variants").mkdir(exist_ok=True)
    file = save()
    loaded, messages = read(file, [])
    assert loaded or all(messages)
    for choices in messages:
        for advice in choices:
            loaded, left = read(file, [advice])
            assert loaded, advice
            assert not any(advice in choices for choices in left)


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        (",cost,power\nOtter,1,2\nHeron,3,4\n", {"Otter": 1, "Heron": 1}),
        ("4,Otter,0\n1,Heron,2\n2,Pike,2\n", {"Otter": 4, "Heron": 1, "Pike": 2}),
        ("1,Otter,4\n2,Heron,1\n3,Pike,2\n", {"Otter": 4, "Heron": 1, "Pike": 2}),
        ("Id,Beast,Qty\n7,Otter,4\n8,Heron,1\n", {"Otter": 4, "Heron": 1}),
        ("name,qty\n3,4\n,1\n", {"3": 4, "Unnamed (row 3)": 1}),
    ],
)
def test_the_first_advice_gives_the_deck_that_was_meant(content, cards):
    with pytest.raises(evenhand.InputError) as caught:
        evenhand.sheet(text(content))
    assert deck("cards.csv", **advice_in(caught.value.details[0].words)[0].keywords) == cards
