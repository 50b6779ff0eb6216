"""Assassins & Assets in plain Python, to check the engine against. It shares no code with it.

The rules are generators: `yield seat, moves` asks a player to choose, and ordinary calls do the nesting that the engine
keeps in pending steps. Cards are names, and the top of a pile is the end of its list.
"""

import csv
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

DEFAULTS = {
    "mode": "river-bottom", "assets_each": 0, "starting_hand": 5, "hand_limit": 5, "bonus_cards": [], "frontline": 5,
    "ambush_draw": 1, "same_turn_lock": True, "breaking_news": True, "ending": "last-standing", "max_turns": 1000,
    "play_order": "clockwise", "see_own_assets": True, "reshuffle": True, "news_returns": True, "trade_in": "instead",
    "strict_phases": True, "layers_return": False, "rehousing": True, "second_surveillance": "strips",
    "stripping_locks": False, "vehicles_carry": "either", "vehicles_spent": True, "store_fatalities": True,
    "replace_bases": True, "counterstrike": "before-ambush", "cascade_bonus": False, "cascade_locks": True,
    "trigger_order": "counter-clockwise", "optional_triggers": False, "all_fall": "draw",
}  # fmt: skip
HOUSES = ("location", "safehouse", "warehouse")
BASES = (*HOUSES, "garage", "cache", "structure")
WEAPONS = ("weapon", "tech", "weapon/tech")
PASS, END = ("pass", None, None), ("end_turn", None, None)


def read_rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def effects_in(row, effect, who, amount):
    found = []
    for suffix in ("", "_2"):
        verb, times = row.get(effect + suffix), int(row.get(amount + suffix) or 1)
        if verb and times:
            usual = "you" if verb in ("draw", "conceal", "enlist", "foil", "cancel") else "opponent"
            found.append((verb, row.get(who + suffix) or usual, times))
    return found


class Card:
    def __init__(self, row):
        self.kind, self.copies = row.get("kind", "asset").lower(), int(row.get("copies") or 1)
        methods = row["vulnerable"] if self.kind == "asset" else row.get("method") or row["name"]
        self.methods = {method.strip() for method in methods.split("+")}
        self.fails, self.cost, self.stores, self.hand_bonus = (
            int(row.get(column) or 0) for column in ("fails", "cost", "stores", "hand_bonus")
        )
        self.layers = int(row.get("layers") or 1)
        self.effects = effects_in(row, "effect", "who", "amount")
        self.triggers = {
            when: effects_in(row, when, f"{when}_who", f"{when}_amount") for when in ("exposure", "elimination")
        }


def read_cards(folder):
    return {row["name"]: Card(row) for sheet in ("assets", "assassins") for row in read_rows(folder / f"{sheet}.csv")}


class Chance:
    """All of a game's luck. A test swaps in one that has the engine's."""

    def __init__(self, rng):
        self.rng = rng

    def shuffled(self, cards, pile):
        return self.rng.sample(cards, len(cards))

    def below(self, limit, purpose):
        return self.rng.randrange(limit)


@dataclass(eq=False)
class Asset:
    name: str
    owner: "Player"
    slot: int
    exposed: bool = False
    seen: bool = False
    home: "Base | None" = None
    layers: int = 0
    dead: bool = False


@dataclass(eq=False)
class Base:
    name: str
    stored: list = field(default_factory=list)


@dataclass(eq=False)
class Player:
    seat: int
    hand: list = field(default_factory=list)
    assets: list = field(default_factory=list)
    bases: list = field(default_factory=list)
    bench: str | None = None
    skips: int = 0
    fell: int = 0

    def stored(self):
        return [name for base in self.bases for name in base.stored]

    def occupant(self, base):
        return next((asset for asset in self.assets if asset.home is base), None)

    def take_stored(self, name):
        next(base for base in self.bases if name in base.stored).stored.remove(name)

    def take(self, name):
        if name in self.hand:
            self.hand.remove(name)
        else:
            self.take_stored(name)


class GameOverError(Exception):
    pass


class Game:
    """`to_move` is a seat or None, `moves` are its choices as (kind, card, target), and `play` makes one."""

    def __init__(self, cards, players, chance, settings=None):
        self.cards, self.chance, self.rules = cards, chance, DEFAULTS | (settings or {})
        self.players = [Player(seat) for seat in range(players)]
        self.discards, self.decommissioned, self.triggers, self.counts = [], [], [], Counter()
        self.turn, self.falls, self.reshuffled_in, self.unfinished = 0, 0, None, False
        self.locked, self.just_exposed, self.target, self.foiled, self.kills = set(), set(), None, False, 0
        self.set_up()
        self.flow = self.take_turns()
        self.play(None)

    def play(self, move):
        try:
            player, self.moves = self.flow.send(move)
            self.to_move = player.seat
        except GameOverError:
            self.to_move, self.moves = None, []

    def ranks(self):
        def merit(player):
            favoured = self.rules["all_fall"] == "attacker-wins" and not self.survivors() and player is self.active
            return len(player.assets), player.fell, favoured and player.fell == self.falls

        return [1 + sum(merit(other) > merit(player) for other in self.players) for player in self.players]

    def kind(self, name):
        return self.cards[name].kind

    def survivors(self):
        return [player for player in self.players if not player.fell]

    def round_from(self, player, direction):
        """The others who are still in, going round the table."""
        step, size = 1 if direction == "clockwise" else -1, len(self.players)
        others = [self.players[(player.seat + step * distance) % size] for distance in range(1, size)]
        return [other for other in others if not other.fell]

    def in_trigger_order(self):
        return [self.active, *self.round_from(self.active, self.rules["trigger_order"])]

    # Setup

    def set_up(self):
        everything, size = [name for name, card in self.cards.items() for _ in range(card.copies)], len(self.players)
        self.asset_deck = self.chance.shuffled([name for name in everything if self.kind(name) == "asset"], "assets")
        by_mode = 5 if self.rules["mode"] == "quick-strike" else {2: 10, 3: 7, 4: 7, 5: 5, 6: 5}[size]
        for player in self.players * (self.rules["assets_each"] or by_mode):
            self.enlist(player)
        playable = [name for name in everything if self.kind(name) not in ("asset", "breaking news")]
        self.deck = self.chance.shuffled(playable, "assassins")
        for player in self.players * self.rules["starting_hand"]:
            player.hand.append(self.deck.pop())
        for player, bonus in zip(self.players, self.rules["bonus_cards"], strict=False):
            player.hand += [self.deck.pop() for _ in range(bonus)]
        for name in everything:
            if self.kind(name) == "breaking news" and self.rules["breaking_news"]:
                self.deck.insert(self.chance.below(len(self.deck) + 1, "news"), name)

    def enlist(self, player):
        free = set(range(30)) - {asset.slot for asset in player.assets}
        if self.asset_deck and free:
            player.assets.append(Asset(self.asset_deck.pop(), player, min(free)))
            player.assets.sort(key=lambda asset: asset.slot)

    # The turn

    def take_turns(self):
        self.active = self.players[0]
        while True:
            self.turn += 1
            yield from self.take_turn(self.active)
            if self.turn == self.rules["max_turns"]:
                self.unfinished = True
                raise GameOverError
            self.active = self.round_from(self.active, self.rules["play_order"])[0]
            while self.active.skips:
                self.active.skips -= 1
                self.active = self.round_from(self.active, self.rules["play_order"])[0]

    def take_turn(self, player):
        self.locked, self.may_attack, played, trading = set(), True, False, False
        for asset in player.assets:
            if asset.home and self.rules["layers_return"]:
                asset.layers = self.cards[asset.home.name].layers
        while not player.fell:
            moves = [END]
            if not trading:
                moves += [*(self.attacks(player) if self.may_attack else []), *self.fortifications(player)]
            if self.rules["trade_in"] == "after" or not played:
                moves += [("trade", name, None) for name in dict.fromkeys(player.hand)]
            kind, name, target = yield player, moves
            if kind == "end_turn":
                yield from self.replenish(player)
                return
            if kind == "trade":
                self.counts["trade_ins"] += not trading
                trading = True
                self.discard(player, name)
                continue
            played = True
            if kind in ("build", "store", "shelter") and self.rules["strict_phases"]:
                self.may_attack = False
            yield from getattr(self, kind)(player, name, target)

    def hand_limit(self, player):
        return self.rules["hand_limit"] + sum(self.cards[base.name].hand_bonus for base in player.bases)

    def replenish(self, player):
        while not player.fell and len(player.hand) < self.hand_limit(player):
            name = self.draw(player)
            if name is None:
                break
            if self.kind(name) == "breaking news":
                yield from self.play_card(player, name, None)
        while not player.fell and len(player.hand) > self.hand_limit(player):
            yield from self.discard_by_choice(player)

    def draw(self, player):
        if not self.deck and self.rules["reshuffle"] and self.reshuffled_in != self.turn:
            stays = [name for name in self.discards if self.kind(name) == "breaking news"]
            stays = [] if self.rules["news_returns"] else stays
            returning = [name for name in self.discards if name not in stays]
            if returning:
                self.deck, self.discards = self.chance.shuffled(returning, "discards"), stays
                self.reshuffled_in = self.turn
                self.counts["reshuffles"] += 1
        if not self.deck:
            return None
        name = self.deck.pop()
        (self.discards if self.kind(name) == "breaking news" else player.hand).append(name)
        self.counts["news"] += self.kind(name) == "breaking news"
        return name

    def discard(self, player, name):
        player.take(name)
        self.discards.append(name)

    def discard_by_choice(self, player):
        _, name, _ = yield player, [("discard", name, None) for name in dict.fromkeys(player.hand)]
        self.discard(player, name)

    # Attacks

    def matches(self, fatality, asset):
        ways, weaknesses = self.cards[fatality].methods, self.cards[asset.name].methods
        return "any" in ways or "any" in weaknesses or not ways.isdisjoint(weaknesses)

    def lock(self, asset):
        if self.rules["same_turn_lock"]:
            self.locked.add(asset)

    def may_watch(self, asset):
        if asset.exposed:
            return asset.layers and (asset not in self.locked or self.rules["second_surveillance"] != "forbidden")
        return asset not in self.locked

    def aim(self, asset):
        """Unknown Assets in a row look alike, so they are one target."""
        return asset.owner.seat, asset.slot if asset.seen or asset.home else "any"

    def attacks(self, player):
        rivals = self.round_from(player, "clockwise")
        targets = [asset for rival in rivals for asset in rival.assets]
        for name in dict.fromkeys(player.hand + player.stored()):
            card = self.cards[name]
            if card.kind == "surveillance":
                aims = dict.fromkeys(self.aim(asset) for asset in targets if self.may_watch(asset))
                yield from (("surveil", name, aim) for aim in aims)
            elif card.kind == "fatality":
                for asset in targets:
                    if asset.exposed and not asset.layers and asset not in self.locked and self.matches(name, asset):
                        yield "strike", name, self.aim(asset)
            elif card.kind in WEAPONS and any(who == "opponent" for _, who, _ in card.effects):
                yield from (("use", name, rival.seat) for rival in rivals)
            elif card.kind in WEAPONS and card.effects:
                yield "use", name, None

    def use(self, player, name, seat):
        self.discard(player, name)
        yield from self.play_card(player, name, None if seat is None else self.players[seat])

    def strike(self, player, name, aim):
        self.discard(player, name)
        asset = next(asset for asset in self.players[aim[0]].assets if asset.slot == aim[1])
        self.eliminate(asset, player)
        yield from self.play_card(player, name, asset.owner)

    def surveil(self, player, name, aim):
        self.discard(player, name)
        self.counts["surveillance"] += 1
        choices = [asset for asset in self.players[aim[0]].assets if self.aim(asset) == aim and self.may_watch(asset)]
        asset = self.target = choices[self.chance.below(len(choices), "dice") if aim[1] == "any" else 0]
        yield from self.bench(player, asset)
        self.foiled = self.cards[name].fails > 0 and self.chance.below(100, "dice") < self.cards[name].fails
        exposes = not self.foiled and not asset.exposed
        if exposes:
            self.expose(asset, player)
            self.lock(asset)
        elif not self.foiled:
            asset.layers -= 1
            if self.rules["second_surveillance"] == "opens":
                self.locked.discard(asset)
            if self.rules["stripping_locks"]:
                self.lock(asset)
        if not self.foiled:
            yield from self.play_card(player, name, asset.owner)
        if exposes and self.rules["counterstrike"] == "before-ambush":
            yield from self.counterstrike(asset.owner)
        if player.bench:
            yield from self.spring(player, asset)
        if exposes and self.rules["counterstrike"] == "after-ambush":
            yield from self.counterstrike(asset.owner)

    def bench(self, player, asset):
        if asset in self.locked and self.rules["second_surveillance"] != "opens":
            return
        names = [name for name in dict.fromkeys(player.hand + player.stored()) if self.kind(name) == "fatality"]
        moves = [("bench", name, None) for name in names if not asset.exposed or self.matches(name, asset)]
        if moves:
            _, player.bench, _ = yield player, [*moves, PASS]
            if player.bench:
                player.take(player.bench)
                self.counts["ambushes"] += 1

    def spring(self, player, asset):
        name = player.bench
        if self.foiled or asset.dead or not asset.exposed or asset.layers or not self.matches(name, asset):
            self.lock(asset)
            move, caches = PASS, [("stash", name, number) for number in self.room_for(player, name)]
            if caches:
                move = yield player, [*caches, PASS]
            (player.hand if move == PASS else player.bases[move[2]].stored).append(name)
            player.bench = None
            return
        player.bench, self.kills = None, 0
        self.discards.append(name)
        self.counts["ambush_kills"] += 1
        self.eliminate(asset, player)
        yield from self.play_card(player, name, asset.owner)
        bonus = self.rules["ambush_draw"] * (self.kills if self.rules["cascade_bonus"] else 1)
        if bonus and not player.fell and (yield player, [("draw", None, None), PASS]) != PASS:
            for _ in range(bonus):
                yield from self.draw_past_news(player)
            yield from self.cascade()

    def counterstrike(self, defender):
        def weapons():
            return [name for name in defender.stored() if self.kind(name) != "vehicle"]

        names = [name for name in dict.fromkeys(defender.hand) if self.kind(name) == "counterstrike"]
        moves = [("counter", name, None) for name in names if self.cards[name].cost <= len(weapons())]
        if not moves or self.active.fell:
            return
        _, name, _ = yield defender, [*moves, PASS]
        if name:
            self.discard(defender, name)
            self.counts["counterstrikes"] += 1
            for _ in range(self.cards[name].cost):
                _, paid, _ = yield defender, [("spend", weapon, None) for weapon in dict.fromkeys(weapons())]
                defender.take_stored(paid)
                self.discards.append(paid)
            yield from self.play_card(defender, name, self.active)

    def expose(self, asset, culprit):
        asset.exposed = asset.seen = True
        self.just_exposed.add(asset)
        self.triggers.append((asset, "exposure", culprit))

    def eliminate(self, asset, culprit):
        asset.owner.assets.remove(asset)
        asset.dead = True
        self.decommissioned.append(asset.name)
        self.kills += asset.owner is not self.active
        self.counts["eliminated"] += 1
        self.triggers.append((asset, "elimination", culprit))

    # The Frontline

    def room_for(self, player, name):
        kinds = ("garage", "warehouse") if self.kind(name) == "vehicle" else ("cache",)
        return [
            number
            for number, base in enumerate(player.bases)
            if self.kind(base.name) in kinds and len(base.stored) < self.cards[base.name].stores
        ]

    def may_ride(self, asset):
        carried = self.rules["vehicles_carry"] in ("either", "exposed" if asset.exposed else "concealed")
        return carried and not asset.layers and (self.rules["rehousing"] or not asset.home)

    def fortifications(self, player):
        storable = (*WEAPONS, "vehicle", *["fatality"] * self.rules["store_fatalities"])
        unoccupied = [(number, base) for number, base in enumerate(player.bases) if not player.occupant(base)]
        for name in dict.fromkeys(player.hand + player.stored()):
            if self.kind(name) in BASES and len(player.bases) < self.rules["frontline"]:
                yield "build", name, None
            elif self.kind(name) in BASES and self.rules["replace_bases"]:
                yield from (("build", name, number) for number, base in unoccupied if not base.stored)
            if self.kind(name) in storable and name in player.hand:
                yield from (("store", name, number) for number in self.room_for(player, name))
            if self.kind(name) == "vehicle":
                for number, base in unoccupied:
                    if self.kind(base.name) in HOUSES:
                        yield from (("shelter", name, (number, a.slot)) for a in player.assets if self.may_ride(a))

    def build(self, player, name, replaced):
        if replaced is not None:
            self.abandon(player, player.bases[replaced])
        player.hand.remove(name)
        player.bases.append(Base(name))
        yield from self.play_card(player, name, None)

    def store(self, player, name, number):
        player.hand.remove(name)
        player.bases[number].stored.append(name)
        yield from ()

    def shelter(self, player, name, target):
        if self.rules["vehicles_spent"] or name not in player.stored():
            self.discard(player, name)
        asset = next(asset for asset in player.assets if asset.slot == target[1])
        self.counts["sheltered"] += 1
        asset.home = player.bases[target[0]]
        asset.layers = self.cards[asset.home.name].layers
        yield from self.play_card(player, name, None)

    def abandon(self, player, base):
        if asset := player.occupant(base):
            asset.home, asset.layers = None, 0
        player.bases.remove(base)
        self.discards += [base.name, *base.stored]

    # Effects and cascades

    def play_card(self, owner, name, opponent):
        yield from self.resolve(self.cards[name].effects, owner, opponent)
        yield from self.cascade()

    def cascade(self):
        waves = 0
        while wave := [trigger for trigger in self.triggers if self.cards[trigger[0].name].triggers[trigger[1]]]:
            waves, self.triggers = waves + 1, []
            for asset, when, culprit in sorted(wave, key=lambda t: self.in_trigger_order().index(t[0].owner)):
                moves = [("activate", None, asset.name), PASS]
                if not self.rules["optional_triggers"] or (yield asset.owner, moves) != PASS:
                    self.counts["triggers"] += 1
                    yield from self.resolve(self.cards[asset.name].triggers[when], asset.owner, culprit)
        self.triggers, self.just_exposed = [], set()
        self.counts.update(waves=waves, cascades=int(waves > 0), chains=int(waves > 1))
        self.counts["deepest"] = max(self.counts["deepest"], waves)
        self.knock_out([player for player in self.survivors() if not player.assets])

    def knock_out(self, fallen):
        if not fallen:
            return
        self.falls += 1
        if self.falls == 1:
            self.counts["first_out"] = self.turn
        for player in fallen:
            self.discards += [player.bench] * bool(player.bench) + player.hand
            player.fell, player.hand, player.bench = self.falls, [], None
            for base in list(player.bases):
                self.abandon(player, base)
        if len(self.survivors()) < 2 or self.rules["ending"] == "first-out":
            raise GameOverError

    def victims(self, who, owner, opponent):
        left, sizes = self.round_from(owner, "clockwise"), [len(player.assets) for player in self.survivors()]
        named = {
            "you": [owner],
            "opponent": [opponent] if opponent in left else [],
            "left": left[:1],
            "right": left[-1:],
            "rivals": left,
            "everyone": self.survivors(),
            "leader": [player for player in self.survivors() if len(player.assets) == max(sizes)],
            "weakest": [player for player in self.survivors() if len(player.assets) == min(sizes)],
        }[who]
        return [player for player in self.in_trigger_order() if player in named]

    def resolve(self, effects, owner, opponent):
        for verb, who, amount in effects:
            for player in self.victims(who, owner, opponent):
                for _ in range(amount):
                    yield from self.do(verb, player, owner)

    def draw_past_news(self, player):
        while (name := self.draw(player)) and self.kind(name) == "breaking news":
            yield from self.resolve(self.cards[name].effects, player, None)

    def pick(self, player, kind, assets):
        _, _, (_, slot) = yield player, [(kind, None, (player.seat, asset.slot)) for asset in assets]
        return next(asset for asset in assets if asset.slot == slot)

    def do(self, verb, player, owner):
        concealed = [asset for asset in player.assets if not asset.exposed]
        hideable = [asset for asset in player.assets if asset.exposed and asset not in self.just_exposed]
        unprotected = [asset for asset in player.assets if asset.exposed and not asset.layers]
        if verb == "draw":
            yield from self.draw_past_news(player)
        elif verb == "discard" and player.hand:
            yield from self.discard_by_choice(player)
        elif player.hand and (verb == "discard random" or (verb == "steal" and player is not owner)):
            name = player.hand[self.chance.below(len(player.hand), "dice")]
            player.hand.remove(name)
            (owner.hand if verb == "steal" else self.discards).append(name)
        elif verb in ("expose", "expose random") and concealed:
            if verb == "expose":
                asset = yield from self.pick(player, "expose", concealed)
            else:
                asset = concealed[self.chance.below(len(concealed), "dice")]
            self.expose(asset, owner)
            if self.rules["cascade_locks"]:
                self.lock(asset)
        elif verb == "conceal" and hideable:
            (yield from self.pick(player, "conceal", hideable)).exposed = False
        elif verb == "eliminate" and unprotected:
            self.eliminate((yield from self.pick(player, "eliminate", unprotected)), owner)
        elif verb == "enlist":
            self.enlist(player)
        elif verb == "destroy base" and player.bases:
            _, _, number = yield player, [("abandon", base.name, number) for number, base in enumerate(player.bases)]
            self.abandon(player, player.bases[number])
        elif verb == "raid" and player.stored():
            _, name, _ = yield player, [("lose", name, None) for name in dict.fromkeys(player.stored())]
            player.take_stored(name)
            self.discards.append(name)
        elif verb == "skip turn":
            player.skips += 1
        elif verb == "end attack" and player is self.active:
            self.may_attack = False
        elif verb in ("foil", "cancel"):
            self.foiled = True
            self.target.exposed &= verb == "foil"


def play_at_random(cards, players, rng: random.Random):
    game = Game(cards, players, Chance(rng))
    while game.to_move is not None:
        game.play(rng.choice(game.moves))
    return game
