"""The two sheets: each word of their vocabulary, the stand-in decks, and decks that are refused."""

import pytest

from simulator.errors import InputError
from simulator.games.assassins_and_assets import GAME
from simulator.games.assassins_and_assets.vocabulary import SORTS, VERBS, WHO
from simulator.interface.design import is_assumed
from tests.games.assassins_and_assets.decks import NAME, SHIPPED
from tests.games.assassins_and_assets.position import TWO, Position
from tests.reference.assassins_and_assets import read_rows
from tests.support import ROOT, command, ready


def trying(effect, who="opponent", amount="", **options):
    """Seat 0 holds a Tech card with this effect, and seat 1 a Van and a Gun."""
    card = {"name": "Trial", "kind": "Tech", "effect": effect, "who": who, "amount": amount}
    return Position(["Trial", "Watch"], others=[["Van", "Gun"]], more_cards=[card], **options)


def used(game):
    return game.play(*game.legal("use")[0])


@pytest.mark.parametrize(
    ("effect", "field", "after"),
    [
        ("draw", "hand_size", [1, 4]),
        ("discard random", "hand_size", [1, 0]),
        ("steal", "hand_size", [3, 0]),
        ("enlist", "alive", [2, 4]),
        ("skip turn", "skips", [0, 2]),
    ],
)
def test_effects_that_need_no_choice(effect, field, after):
    assert used(trying(effect, amount=2)).each(field) == after


@pytest.mark.parametrize(
    ("effect", "choices"),
    [
        ("discard", [("discard", "Van", None), ("discard", "Gun", None)]),
        ("expose", [("expose", None, (1, 2))]),
        ("conceal", [("conceal", None, (1, 0)), ("conceal", None, (1, 1))]),
        ("eliminate", [("eliminate", None, (1, 1))]),
        ("destroy base", [("abandon", "Safehouse", 0), ("abandon", "Cache", 1)]),
        ("raid", [("lose", "Rifle", None)]),
    ],
)
def test_whoever_an_effect_befalls_makes_its_choice(effect, choices):
    game = trying(effect, rows=[TWO, ["Plain"] * 3]).face_up(1, 0).face_up(1, 1)
    used(game.lay(1, "Safehouse", houses=0).lay(1, "Cache", ["Rifle"]))
    assert (game.seat, game.legal()) == (1, choices)


def test_the_other_effects():
    assert used(trying("expose random")).exposed() == [0, 1]
    assert used(trying("show hand")).table.places[1].shown.size == 2
    assert "surveil" not in used(trying("end attack", "you")).kinds()
    assert used(trying("skip turn")).end_turns().seat == 0


def test_a_cancelled_surveillance_leaves_the_asset_face_down():
    cancel = {"name": "Cancel", "kind": "Counterstrike", "effect": "cancel"}
    game = Position(["Watch", "Poison"], others=[["Cancel"]], more_cards=[cancel]).watch(ambush="Poison")
    assert (game.play("counter", "Cancel").exposed(), game.each("alive"), game.hand(0)) == ([0, 0], [2, 2], ["Poison"])


@pytest.mark.parametrize(
    ("who", "seats"),
    [
        ("you", [0]),
        ("left", [1]),
        ("right", [3]),
        ("rivals", [1, 2, 3]),
        ("everyone", [0, 1, 2, 3]),
        ("leader", [0, 1, 3]),
        ("weakest", [2]),
    ],
)
def test_whom_an_effect_befalls(who, seats):
    skips = used(trying("skip turn", who, rows=[TWO, TWO, ["Plain"], TWO])).each("skips")
    assert [seat for seat in range(4) if skips[seat]] == seats


def test_the_stand_in_decks_use_every_kind():
    assets, cards = read_rows(SHIPPED / "assets.csv"), read_rows(SHIPPED / "assassins.csv")
    kinds = [card["kind"].lower() for card in cards]
    assert set(kinds) == SORTS.keys() - {"weapon/tech"}
    assert min(map(kinds.count, ["fatality", "counterstrike", "breaking news"])) >= 5
    assert len({asset[when] for asset in assets for when in ("exposure", "elimination")} - {""}) >= 10
    assert ready(NAME)[1].components.warnings == []


def test_a_deck_in_which_an_asset_can_never_be_killed_is_refused_by_naming_it():
    result = command(
        "run", NAME, "--set", "assassins.Drone Strike.copies=0", "--set", "assassins.Hired Specialist.copies=0"
    )
    assert result.exit_code == 2
    assert "The Hermit can never be killed" in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("assets.The Hermit.vulnerable", "none", "The Hermit can never be killed, as it has no vulnerability"),
        ("assets.The Hermit.exposure", "expse", 'Did you mean "expose"'),
        ("assets.The Hermit.exposure", "foil", "only a Counterstrike"),
        ("assets.The Fixer.exposure_who", "you", "cannot steal from yourself"),
        ("assassins.Stakeout.kind", "Survey", "kind"),
        ("assassins.Stakeout.layers", 2, "does not use this column"),
        ("assassins.Data Leak.who", "opponent", "has no opponent"),
        ("assassins.Data Leak.copies", 40, "the limit is 32"),
        ("rules.assets_each", 11, "the deck is too small"),
    ],
)
def test_a_broken_deck_is_refused(key, value, words):
    with pytest.raises(InputError, match=words):
        ready(NAME, 4, edits={key: value})


def test_a_misspelt_vulnerability_is_pointed_out():
    _, table = ready(NAME, edits={"assets.The Banker.vulnerable": "Poisson + Garrote"})
    assert 'Did you mean "Poison"' in table.components.warnings[0]


def test_the_games_page_covers_every_setting_and_word():
    page = (ROOT / "docs/games/assassins-and-assets.md").read_text(encoding="utf-8")
    for name in GAME.settings.model_fields.keys() - {"max_moves"}:
        row = next(line for line in page.splitlines() if line.startswith(f"| `{name}` |"))
        assert row.endswith("| assumed |") == is_assumed(GAME.settings, name)
    assert [word for word in [*VERBS, *WHO, *SORTS] if f"`{word}`" not in page.lower()] == []
