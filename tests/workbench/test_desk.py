"""Drafts, saving, versions and live figures, with no browser."""

import time
import tomllib
from functools import partial
from pathlib import Path

import pytest

import configs
import evenhand
from analyses.inspect.hands import places_for_cards, score_hand
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from analyses.service.loaded_game import LoadedGame
from evenhand.workbench.state import editing, importing, live, rewording, sitting, starting
from evenhand.workbench.state.bench import Bench
from evenhand.workbench.state.cards import columns_of, rows_of
from evenhand.workbench.state.live import Terms
from evenhand.workbench.state.saving import SavedElsewhereError
from evenhand.workbench.state.steady import Claim, Steady
from evenhand.workbench.state.versions import restored
from simulator.errors import InputError
from simulator.loading.folders import read_source
from simulator.loading.permissions import NotPermittedError
from tests.conftest import SHIPPED_GAMES
from tests.processes import wait_until
from tests.support import digests, play, rewrite
from tests.workbench.support import CARDS, RULES, contents, orchard, workbook

FRUIT = [["name", "copies", "value"], ["Apple", 10, 2], ["Pear", 6, 3], ["Peach", 3, 6]]


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path)
    yield bench
    bench.close()


def opened(bench, game):
    return bench.desk(bench.add(game))


def do(desk, work, *arguments, **named):
    return desk.do(partial(work, *arguments, **named)).result()


def edit(desk, make, *arguments, **named):
    do(desk, desk.edit, "an edit", lambda reading: make(reading, *arguments, **named))


def cards(source, sheet="cards"):
    return [row.cells for row in source.sheets[sheet].rows]


def edit_every_way(desk):
    edit(desk, editing.set_cell, "cards", "Apple", "value", "5")
    edit(desk, editing.set_cell, "cards", "Apple", "name", 'Mr. "Crab", Apple')
    edit(desk, editing.cut_card, "cards", "Pear")
    edit(desk, editing.add_card, "cards", "Plum", like="Peach")
    edit(desk, editing.set_cell, "cards", "Plum", "when_played", "move 1 card from deck to your basket if able")
    edit(desk, editing.set_setting, "rounds", "2")
    assert desk.reading.problems == ()


def test_a_draft_touches_no_file_and_each_step_is_undone(bench):
    folder = orchard()
    before = contents(folder)
    desk = opened(bench, folder)
    edit_every_way(desk)
    assert [row["name"] for row in cards(desk.reading.source)] == ['Mr. "Crab", Apple', "Peach", "Plum"]
    assert contents(folder) == before
    for _ in range(6):
        do(desk, desk.step, -1)
    assert (desk.draft.files, desk.draft.to_undo) == ({}, None)
    assert cards(desk.reading.source) == cards(read_source(folder))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_saving_writes_the_edits_into_the_games_own_sheet_and_keeps_the_rest(bench, separator):
    typed = 'Fruit\n\nname,copies,value,notes\nApple,10,2,\nPear,6,3,\nPeach,3,6,"two\n  lines"\nTotal,19\n'
    folder = orchard(cards=typed.replace(",", separator))
    (folder / "game.toml").write_text("# mine\ntolerance = 3  # wide\n")
    desk = opened(bench, folder)
    edit_every_way(desk)
    drafted = cards(desk.reading.source)
    do(desk, desk.save)
    assert cards(read_source(folder)) == drafted
    sheet = (folder / "cards.csv").read_text("utf-8-sig")
    assert sheet.startswith("Fruit")
    assert all(kept in sheet for kept in ('"two\n  lines"', "Total", "when played"))
    assert (folder / "game.toml").read_text() == "# mine\ntolerance = 3  # wide\n"
    assert (folder / "game.rules").read_text() == RULES.replace("rounds: 3", "rounds: 2")
    assert desk.draft.files == {}
    do(desk, desk.edit, "restoring", partial(restored, version=desk.versions.all()[0]))
    assert sorted(row["name"] for row in cards(desk.reading.source)) == ["Apple", "Peach", "Pear"]


@pytest.mark.parametrize("kind", ["outside", "workbook inside", "a card on several rows"])
def test_edits_that_a_sheet_must_not_take_stay_in_the_game_file_and_every_command_plays_them(bench, kind):
    folder = orchard()
    sheet = workbook(folder / "cards.xlsx", Cards=FRUIT) if kind == "workbook inside" else Path("cards.csv").absolute()
    if kind == "outside":
        sheet.write_text(CARDS)
    elif kind == "a card on several rows":
        sheet = folder / "cards.csv"
        sheet.write_text(CARDS + "Peach,3,6,\n")
    typed = sheet.read_bytes()
    desk = opened(bench, folder)
    desk.allow(sheet)
    edit(desk, editing.link_sheet, "cards", sheet)
    edit_every_way(desk)
    edit(desk, editing.set_cell, "cards", "Peach", "copies", "4")
    do(desk, desk.save)
    assert sheet.read_bytes() == typed
    assert cards(read_source(folder)) == cards(desk.reading.source)
    run = play(folder, games=200, players=2, strategies="random")
    assert any("changes that are not in this sheet" in finding for finding in run.findings())
    assert "Plum" in run.cards()["card"]


def test_a_change_to_a_card_that_has_left_its_sheet_is_noted_and_export_writes_the_rest():
    folder = orchard()
    (folder / "game.toml").write_text('[sheets.cards.change]\nQuince = {value = 1}\nPear = {name = "Nashi", value = 9}')
    assert "are not used: Quince" in read_source(folder).sheets["cards"].notes[-1]
    (copy,) = evenhand.export(folder, "copy.csv")
    assert copy.read_text("utf-8-sig").splitlines()[2] == "Nashi,6,9,ripe"


def test_a_sheet_that_is_saved_elsewhere_is_read_again_under_the_draft(bench):
    folder = orchard()
    desk = opened(bench, folder)
    edit(desk, editing.set_cell, "cards", "Pear", "value", "4")

    def is_read_again():
        (folder / "cards.csv").write_text("name,copies,value\nFig,1,1\nPear,7,3\nApple,10,2\n")
        return desk.do(lambda: None).result() or len(cards(desk.reading.source)[1]) == 3

    wait_until(lambda: is_read_again() or time.sleep(1))
    assert cards(desk.reading.source)[1] == {"name": "Pear", "copies": "7", "value": "4"}


def test_an_edit_to_what_a_tab_has_not_seen_is_refused(bench):
    desk = opened(bench, orchard())
    edit(desk, editing.set_cell, "cards", "Pear", "value", "4", seen="3")
    edit(desk, editing.set_setting, "rounds", "2", seen="3")
    stale = [
        (editing.set_cell, "cards", "Pear", "value", "5", "3"),
        (editing.set_cell, "cards", "Fig", "value", "5"),
        (editing.set_setting, "rounds", "4", "3"),
        (editing.set_text, "game.rules", "# new", RULES),
    ]
    for make, *arguments in stale:
        with pytest.raises(editing.ChangedElsewhereError):
            edit(desk, make, *arguments)
    edit(desk, editing.set_cell, "cards", "Apple", "value", "1", seen="2")
    assert [row["value"] for row in cards(desk.reading.source)] == ["1", "4", "6"]


def test_saving_over_another_programs_save_needs_leave_and_keeps_that_text(bench):
    folder = orchard()
    desk = opened(bench, folder)
    edit(desk, editing.set_setting, "rounds", "2")
    rewrite(folder / "game.rules", "game: Orchard", "game: Grove")
    with pytest.raises(SavedElsewhereError):
        do(desk, desk.save)
    assert "Grove" in (folder / "game.rules").read_text()
    do(desk, desk.save, overwrite=True)
    assert "rounds: 2" in (folder / "game.rules").read_text()
    assert "Grove" in (desk.versions.all()[0].folder / "game.rules").read_text()


def test_a_game_is_open_in_one_workbench_and_a_damaged_draft_is_set_aside(bench, tmp_path):
    desk = opened(bench, orchard())
    with pytest.raises(InputError, match="open in another workbench"):
        opened(Bench(tmp_path), desk.folder)
    bench.desks.pop(desk.key).close()
    (desk.home / "draft.json").write_text("{half")
    assert opened(bench, desk.folder).reading.loaded
    assert (desk.home / "draft (damaged).json").read_text() == "{half"


@pytest.mark.parametrize("way", ["a cards line", "a link", "game.toml"])
def test_a_file_outside_the_folder_is_read_only_with_leave(bench, way):
    folder, secret = orchard(), Path("secret.csv").absolute()
    secret.write_text(CARDS.replace("Pear", "Secret"))
    if way == "a cards line":
        rewrite(folder / "game.rules", "cards: cards.csv", "cards: ../secret.csv as cards")
    elif way == "a link":
        (folder / "cards.csv").unlink()
        (folder / "cards.csv").symlink_to(secret)
    else:
        (folder / "game.toml").write_text(f"[sheets.cards]\nfile = '{secret}'")
    desk = opened(bench, folder)
    assert (desk.reading.source, desk.refusal.file) == (None, secret.resolve())
    with pytest.raises(NotPermittedError):
        do(desk, desk.versions.keep, desk.reading, "A copy")
    desk.allow(secret)
    do(desk, desk.read_again)
    assert cards(desk.reading.source)[1]["name"] == "Secret"


def test_a_bot_in_python_is_not_run_unasked(bench):
    folder = evenhand.init("pig", "pig-2").absolute()
    (folder / "strategies/sly.py").write_text("open('ran', 'w')")
    (folder / "strategies/sly.toml").write_text('code = "sly.py"')
    desk = opened(bench, folder)
    with pytest.raises(NotPermittedError):
        do(desk, sitting.fresh_game, desk, 2, "sly", 1, 1)
    assert not Path("ran").exists()
    assert "Python" in str(desk.refusal)


def test_a_version_is_a_game_folder_that_outlives_its_linked_sheet(bench):
    sheet = workbook("fruit.xlsx", Notes=[["a"]], Cards=FRUIT)
    desk = opened(bench, orchard())
    desk.allow(sheet)
    edit(desk, editing.link_sheet, "cards", sheet)
    edit_every_way(desk)
    version = do(desk, desk.versions.keep, desk.reading, "../Monday", "A note")
    then = cards(desk.reading.source)
    do(desk, desk.save)
    terms = {"games": 300, "players": 2, "strategies": "random"}
    saved = digests(play(desk.folder, **terms))
    sheet.unlink()
    assert version.folder.parent == desk.home / "versions"
    assert digests(play(version.folder, **terms)) == saved
    do(desk, desk.read_again)
    do(desk, desk.edit, "restoring", partial(restored, version=version))
    assert cards(desk.reading.source) == then
    do(desk, desk.save)
    desk.versions.delete(version)
    assert digests(play(desk.folder, **terms)) == saved


def test_columns_are_given_roles_and_problems_are_marked_on_their_cells(bench):
    desk = opened(
        bench, orchard(cards="Fruit,Print run,How many,value,Says\nApple,500,10,2,Draw a card\nPear,500,x,3,\n")
    )

    def give(column, role):
        edit(desk, importing.with_role, "cards", importing.preview_of(desk.reading, "cards"), column, role)

    give(0, "name")
    give(2, "copies")
    give(1, importing.NOT_USED)
    give(4, "printed_text")
    preview = importing.preview_of(desk.reading, "cards")
    assert preview.roles == ["name", importing.NOT_USED, "copies", importing.AS_HEADED, "printed_text"]
    assert list(preview.marks()) == [(2, 2)]
    apple, pear = rows_of(desk.reading, "cards", desk.last_whole)
    assert (apple.printed, apple.is_uncoded, list(pear.problems)) == ("Draw a card", True, ["copies"])
    give(2, importing.AS_HEADED)
    assert desk.reading.problems == ()
    assert "copies" not in cards(desk.reading.source)[0]


def test_printed_text_made_of_the_rules_own_words_is_still_not_yet_modelled():
    folder = orchard(cards="name,copies,value,Rules text\nApple,10,2,Play a card\nPear,9,3,\n")
    assert "1 card has rules text but no coded effect" in " ".join(evenhand.check(folder, cards=True)["notes"])


@pytest.mark.parametrize("game", SHIPPED_GAMES)
def test_every_shipped_game_is_offered_and_can_be_shown_and_kept(bench, game):
    offered = tomllib.loads(Path(configs.__file__).with_name("starters.toml").read_text())
    starter = (offered["genres"] | offered["games"])[game]
    desk = opened(bench, game)
    reading = desk.reading
    assert starter.get("sheet", "") in ("", *reading.sheets)
    for name, sheet in reading.whole().source.sheets.items():
        assert columns_of(reading, name)[0].key == "name"
        assert len(rows_of(reading, name, reading)) == len(sheet.rows)
    for name in reading.sheets:
        assert "name" in importing.preview_of(reading, name).roles
    kept = read_source(do(desk, desk.versions.keep, reading, "As shipped").folder)
    assert all(cards(kept, name) == cards(reading.source, name) for name in kept.sheets)


def test_the_plain_rules_play_a_sheet_and_a_failed_start_leaves_no_folder(bench, tmp_path):
    dropped = starting.Dropped("../My Cards.CSV", b"Name,Qty,Points\nApple,20,2\nPear,20,3\n")
    folder = starting.create(tmp_path, "Fruit: the game?", "", "cards", dropped)
    assert sorted(contents(folder)) == ["game.rules", "game.toml", "my-cards.csv"]
    assert opened(bench, folder).reading.whole().source.title == "Fruit: the game?"
    assert "total points" in (folder / "game.rules").read_text()
    assert opened(bench, starting.create(tmp_path, "Blank", "", "cards", None)).reading.loaded
    with pytest.raises(InputError, match="not a sheet"):
        starting.create(tmp_path, "Other", "hearts", "cards", starting.Dropped("rules.py", b""))
    assert not (tmp_path / "other").exists()


def test_rules_that_are_typed_afresh_may_name_the_dropped_sheet_by_its_file(bench, tmp_path):
    folder = starting.create(tmp_path, "Fruit", "", "cards", starting.Dropped("Fruit List.csv", CARDS.encode()))
    desk = opened(bench, folder)
    typed = RULES.replace("cards.csv", "Fruit List.csv")
    edit(desk, editing.set_text, "game.rules", typed, desk.reading.texts["game.rules"])
    assert desk.reading.problems == ()
    assert [row["name"] for row in cards(desk.reading.source)] == ["Apple", "Pear", "Peach"]


def test_a_reports_advice_names_no_flag_or_command():
    words = " ".join(play("yacht", players=2, games=300, strategies="random").findings())
    assert " --" in words
    assert " --" not in rewording.without_flags(words)


def test_a_hand_of_a_text_game_is_scored():
    sushi = LoadedGame.open("sushi-go")[0]
    assert places_for_cards(sushi)[:2] == ["your hand", "your plate"]
    score = score_hand(sushi, 2, {"your plate": ["Tempura"] * 5 + ["Dumpling"] * 2, "your hand": ["Squid"]})
    assert (score.total, sum(points for _, points in score.lines)) == (13, 13)
    assert score_hand(LoadedGame.open(orchard())[0], 2, {"your basket": ["Apple", "Peach"]}).total == 8


def watched(desk):
    """Every look that was published for the draft."""
    looks = []
    work = desk.live.want(desk.reading, desk.saved)
    wait_until(lambda: (work.look and work.look not in looks and looks.append(work.look)) or work.is_over)
    assert work.failure == ""
    return [*looks, work.look]


def test_live_figures_are_those_of_compare_and_an_edit_cancels_the_old_work(bench, monkeypatch):
    monkeypatch.setattr(live._defaults, "GAMES", 4000)
    desk = opened(bench, orchard())
    desk.live.terms = Terms(players=2, bot="random")
    old = desk.live.want(desk.reading, desk.saved)
    edit(desk, editing.set_cell, "cards", "Peach", "value", "9")
    assert old.stop.flag[0]
    last = watched(desk)[-1]
    assert not last.is_early
    compared = evenhand.compare(
        desk.folder, edits={"cards.Peach.value": 9}, players=2, strategies="random", games=4000, write_report=False
    )
    assert last.count.digest == compared.summary()["results"][0]["digest"]
    assert last.changes.card_figures.equals(compared.table("card_figures").drop("variant", "players"))


def test_figures_are_provisional_until_the_bots_have_learned(bench, monkeypatch, hurried):
    monkeypatch.setattr(live._defaults, "GAMES", 2000)
    desk = opened(bench, orchard())

    def bots():
        looks = watched(desk)
        return {look.is_provisional: look.results.manifest.strategies[0].name for look in looks}

    assert bots() == {True: "random", False: "learned"}
    edit(desk, editing.set_cell, "cards", "Peach", "value", "9")
    assert bots() == {True: "learned", False: "learned"}


def test_a_verdict_is_not_taken_back_by_one_look():
    def shown(*claims):
        steady = Steady()
        last = len(claims) - 1
        return [steady.after(Claim(kind, set(names)), at, at == last) for at, (kind, names) in enumerate(claims)]

    unsure, fine, one, two = (UNDECIDED, ""), (NEGLIGIBLE, ""), (MATTERS, "a"), (MATTERS, "ab")
    assert shown(unsure, one, unsure, one, two, one, two) == [0, 1, 1, 3, 4, 4, 6]
    assert shown(fine, unsure, fine, unsure, unsure, unsure) == [0, 0, 2, 2, 4, 5]
    assert shown(one, unsure) == [0, 1]
