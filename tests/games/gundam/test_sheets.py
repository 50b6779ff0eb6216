"""Squads and decks, a designer's own content, and sheets that must be refused."""

from collections import Counter

import pytest

import evenhand
from analyses.service.loaded_game import LoadedGame
from simulator.errors import InputError
from simulator.games.gundam_assemble import GAME, squads
from simulator.games.gundam_assemble.printed import Squad
from simulator.games.gundam_assemble.records import Move
from simulator.games.gundam_assemble.vocabulary import WHENS, Pool, Quantity, Verb, spelt
from simulator.interface.design import is_assumed
from simulator.kit import World, each
from tests.games.gundam.position import BARBATOS, GUNDAM, NAME, Position, load, new_game, rule_edits
from tests.support import ROOT, as_edits, command, write_sheet

PLAIN = [
    "Armor Shatter", "Field Engineers", "Hero's Might", "Thrust Boosters", "Breaking Blow", "Quick Block",
    "Armor Upgrade", "Ghost Step", "Renewed Power",
]  # fmt: skip
TRIO = "Zaku II + Epyon + Vidar"


def build(edits, game=NAME):
    return GAME.build(LoadedGame.open(game, (), as_edits(edits))[0].design, 2)


def with_squad(units, cards=(), **rules):
    write_sheet("mine.csv", [{"name": "Mine", "units": units, "cards": " + ".join(cards)}])
    return build({"sheets.squads.file": "mine.csv"} | rule_edits(**rules))


def squad_of(playing, seat):
    return [playing.table.pieces[5 * seat + at].name for at in range(playing.content.rules.squad_size)]


def test_random_squads_repeat_only_mass_produced_units_and_favour_no_other():
    components = load()[1]
    world = World()
    fielded = Counter()
    repeated = set()
    for _ in range(600):
        squad = Squad()
        world.seats[0].dealt.size = 0
        squads.choose_units(squad.units, components.content, world, 0)
        names = Counter(components.cards[unit].name for unit in each(squad.units))
        fielded += names
        repeated |= {name for name, copies in names.items() if copies > 1}
    assert (repeated, len(fielded), fielded.total()) == ({"Torohachi"}, 15, 1800)
    assert all(85 < times < 160 for times in fielded.values())


@pytest.mark.parametrize("size", [3, 5])
def test_random_decks_are_legal(size):
    sheets = load()[0].sheets
    kinds = set()
    for seed in range(10):
        playing = new_game(seed=seed, **rule_edits(squad_size=size))
        units = [sheets["units"].rows[unit] for unit in squad_of(playing, 0)]
        cards = [sheets["tactics"].rows[card - 15] for card in set(each(playing.game.seats[0].cards))]
        assert (len(units), len(cards)) == (size, 9)
        for card in cards:
            assert card.signature in ("", *(unit.title for unit in units))
            assert any(card.faction in unit.traits for unit in units)
            kinds.add((bool(card.signature), bool(card.faction)))
    assert len(kinds) == 3


def test_a_deals_second_leg_swaps_the_squads_and_their_cards():
    first, second = new_game(leg=0), new_game(leg=1)
    assert squad_of(first, 0) == squad_of(second, 1) != squad_of(second, 0) == squad_of(first, 1)
    assert repr(first.game.seats[0]) == repr(second.game.seats[1])


def test_a_card_is_rated_against_the_rest_of_its_own_deck():
    playing = new_game()
    events = playing.world.seats[0]
    cards = list(each(playing.game.seats[0].cards))
    dealt = list(each(events.dealt))
    assert dealt[:3] == squad_of(playing, 0)
    assert sorted([*dealt[3:], *each(events.passed_over)]) == cards
    assert list(each(events.passed_over)) == list(each(playing.game.hidden.decks[0]))[:3]


def test_legal_lists_are_accepted():
    assert with_squad(TRIO, PLAIN).sides == ["Mine"]
    assert with_squad("Torohachi + Torohachi + Unicorn", [*PLAIN[:7], "Critical Rescue", "Salvage Systems"]).sides
    assert with_squad(f"{TRIO} + Aerial + Pharact", squad_size=5).sides
    assert with_squad("random").sides


@pytest.mark.parametrize(
    ("units", "cards", "message"),
    [
        ("Zaku II + Epyon", [], "exactly 3 units"),
        ("Epyon + Epyon + Vidar", [], "only a Mass Produced unit, and Epyon is not"),
        ("Zaku 2 + Epyon + Vidar", [], 'Did you mean "Zaku II"'),
        (TRIO, PLAIN[:8], "exactly 9 cards, and this has 8"),
        (TRIO, [*PLAIN[:8], "Quick Block"], "one copy of a card at most"),
        (TRIO, [*PLAIN[:8], "Dismantle"], "Faction card, so the squad needs a unit with the trait Asticassia"),
        ("Gundam PA01 + Epyon + Vidar", [*PLAIN[:8], "Epic Shot"], 'needs the unit titled "Legendary Hero"'),
        ("random", PLAIN, "a random squad gets a random deck"),
    ],
)
def test_an_illegal_list_is_refused_with_the_rule_that_it_breaks(units, cards, message):
    with pytest.raises(InputError, match=r"mine\.csv [BC]2 \(Mine, ") as refusal:
        with_squad(units, cards)
    assert message in str(refusal.value)


def test_copies_of_a_unit_are_told_apart_on_the_board():
    write_sheet("toros.csv", [{"name": "Toros", "units": "Torohachi + Torohachi + Torohachi"}])
    playing = new_game(**{"sheets.squads.file": "toros.csv"})
    shown = [
        (piece.seat, piece.label) for piece in GAME.pieces(playing.game, playing.components) if "Toro" in piece.note
    ]
    assert len(set(shown)) == 6


def test_a_designer_builds_a_unit_with_no_code(tmp_path):
    variant = tmp_path / "prototype.toml"
    variant.write_text(
        '[add.units.Prototype]\nstart_tl = 1\nhp = 9\nvp = 6\n'
        '[add.weapons.Lance]\nunit = "Prototype"\ntl = 3\nrange = 2\nstrength = 2\n'
        'when = "after it attacks"\neffect = "heal"\namount = 1\n'
        '[add.abilities.Spite]\nunit = "Prototype"\ntype = "ongoing"\nwhen = "before it rolls"\n'
        'effect = "dice"\namount = 1\nper = "damage taken"\ncap = 3\n'
    )  # fmt: skip
    position = Position({"Prototype": "E6"}, {BARBATOS: "E4"}, marks={"Prototype": {"damage": 5}}, variants=[variant])
    position.attack("Lance", "E4")
    assert (position[BARBATOS].damage, position["Prototype"].damage, position["Prototype"].time) == (5, 4, 4)


def test_powers_that_set_each_other_off_come_to_an_end():
    loop = {"type": "ongoing", "energy": 0, "when": "after it is damaged", "effect": "heal", "amount": 1}
    loop |= {"effect_2": "hurt", "amount_2": 1, "target_2": "itself"}
    edits = {f"abilities.Escape from Side 7.{column}": value for column, value in loop.items()}
    position = Position({BARBATOS: "E5"}, {GUNDAM: "E4"}, **edits).attack("Rex Claws", "E4")
    assert position.actions(Move.END)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("abilities.Full Power.effect", "dise", 'Did you mean "dice"'),
        ("abilities.Full Power.effect", "none", "would do nothing"),
        ("abilities.Full Power.when", "", "cannot happen then"),
        ("abilities.Full Power.amount", "", "needs an amount"),
        ("abilities.Full Power.target", "itself", "takes no target"),
        ("abilities.Full Power.unit", "Wing", 'unknown unit "Wing"'),
        ("abilities.Hover.energy", 1, "costs no Energy"),
        ("abilities.No Escape.target", "enemy unit", 'start with "one"'),
        ("abilities.No Escape.target", "the attacker", "part of an attack"),
        ("abilities.No Escape.target", "every own garrison", "acts on a unit"),
        ("abilities.No Escape.if", "critical dice", "only during an attack"),
        ("abilities.No Escape.if", "allies within", '"allies within 3"'),
        ("abilities.Supply.when", "critical", "nobody can respond"),
        ("abilities.Corax Direct.unit", "Vidar", "has no drone"),
        ("drones.Corax.when", "before it rolls", "never comes for a drone"),
        ("weapons.Heat Hawk.when", "after it dashes", "only in its own attack"),
        ("weapons.Bop Missile.area", "Blats", 'Did you mean "Blast"'),
        ("weapons.Heat Hawk.on_target", "yes", "only an area attack"),
        ("weapons.Twin Buster Rifle.on_target", "yes", "needs a range above 0"),
        ("tactics.Ghost Step.on_target", "yes", "only an Attack card"),
        ("weapons.Heat Hawk.range", 0, "range of 0"),
        ("tactics.Epic Shot.strength", "", "an attack needs this"),
        ("tactics.Epic Shot.signature", "Legendary", "unknown title"),
        ("tactics.Ghost Step.tl", 2, "only an Attack card"),
        ("tactics.All In.effect", "attack with Cannon", "unknown weapon"),
        ("units.Epyon.number", "ST01-U01", "card number"),
        ("areas.Blast.hexes", "N + E", 'unknown direction "E"'),
        ("map.5.e", "water", "must start with a level"),
        ("map.5.e", "0 watter", 'Did you mean "water"'),
        ("map.5.e", "0 objective", "needs its VP"),
        ("map.5.e", "0 impassable energy", "nothing can stand"),
    ],
)
def test_a_cell_that_could_not_work_is_refused_by_name(key, value, message):
    with pytest.raises(InputError) as refusal:
        build({key: value})
    assert message in str(refusal.value)
    assert key.split(".")[1] in str(refusal.value)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("map.1.h", "0", "no red Base"),
        ("rules.upgrade_pool", 2, "raise rules.upgrade_pool"),
        ("rules.unknown_area", "Hamer", 'rules.unknown_area, which names an unknown area "Hamer". Did you mean'),
        ("rules.deck_size", 19, "only 18"),
    ],
)
def test_a_game_that_could_not_be_set_up_is_refused(key, value, message):
    result = command("run", NAME, "--set", f"{key}={value}")
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.split())


def test_a_copied_folder_loads():
    assert len(build({}, evenhand.init(NAME, "mine")).cards) == 60


def test_the_page_covers_every_setting_and_word():
    page = (ROOT / "docs/games/gundam-assemble.md").read_text(encoding="utf-8")
    for name in GAME.settings.model_fields.keys() - {"max_moves"}:
        row = next(line for line in page.splitlines() if line.startswith(f"| `{name}` |"))
        assert row.endswith("| assumed |") == is_assumed(GAME.settings, name)
    words = [*WHENS, *map(spelt, (*Verb, *Pool, *list(Quantity)[1:]))]
    assert not [word for word in words if f"`{word}" not in page]
