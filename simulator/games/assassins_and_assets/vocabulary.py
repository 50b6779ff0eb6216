"""The words that the sheets may use, and the cards that are read from them."""

from dataclasses import dataclass

from .records import Kind, Task, Who

ANY_METHOD = "any"


@dataclass(frozen=True)
class Verb:
    """`wording` follows whom it befalls. Its verb's ending is {s}, and {many} is the amount of `noun`."""

    task: Task
    wording: str
    noun: str = ""  # blank if it takes no amount
    who: Who | None = Who.OPPONENT  # what a blank `who` means; None if it takes none


VERBS = {
    "draw": Verb(Task.DRAW, "draw{s} {many}", "card", Who.YOU),
    "discard": Verb(Task.DISCARD, "discard{s} {many}", "card"),
    "discard random": Verb(Task.DISCARD_RANDOM, "discard{s} {many} at random", "card"),
    "steal": Verb(Task.STEAL, "give{s} you {many} at random", "card"),
    "show hand": Verb(Task.SHOW_HAND, "show{s} {their} hand"),
    "expose": Verb(Task.EXPOSE, "expose{s} {many} of {their} choice", "Asset"),
    "expose random": Verb(Task.EXPOSE_RANDOM, "expose{s} {many} at random", "Asset"),
    "conceal": Verb(Task.CONCEAL, "turn{s} {many} face down", "exposed Asset", Who.YOU),
    "eliminate": Verb(Task.ELIMINATE, "give{s} up {many}", "exposed, unprotected Asset"),
    "enlist": Verb(Task.ENLIST, "enlist{s} {many}", "Asset", Who.YOU),
    "destroy base": Verb(Task.DESTROY_BASE, "abandon{s} {many}", "base"),
    "raid": Verb(Task.RAID, "discard{s} {many}", "stored card"),
    "skip turn": Verb(Task.SKIP_TURN, "skip{s} {many}", "turn"),
    "end attack": Verb(Task.END_ATTACK, "start{s} no more attacks this turn"),
    "foil": Verb(Task.FOIL, "any Ambush fails", who=None),
    "cancel": Verb(Task.CANCEL, "any Ambush fails, and the Asset is turned face down", who=None),
}
WHO = {who.name.lower(): who for who in Who}


@dataclass(frozen=True)
class Sort:
    """What a word in the `kind` column means. `takes` lists its columns besides effects; a ? marks an optional one."""

    title: str
    kind: Kind
    takes: str = ""
    weapons: bool = False
    vehicles: bool = False

    @property
    def houses(self) -> bool:
        return "layers" in self.takes

    @property
    def has_opponent(self) -> bool:
        return self.kind not in (Kind.NEWS, Kind.BASE, Kind.VEHICLE)


ASSET = Sort("Asset", Kind.ASSET)
SORTS = {
    sort.title.lower(): sort
    for sort in (
        Sort("Surveillance", Kind.SURVEILLANCE, "fails?"),
        Sort("Fatality", Kind.FATALITY, "method?"),
        Sort("Counterstrike", Kind.COUNTERSTRIKE, "cost?"),
        Sort("Breaking News", Kind.NEWS),
        Sort("Location", Kind.BASE, "layers? hand_bonus?"),
        Sort("Safehouse", Kind.BASE, "layers? hand_bonus?"),
        Sort("Warehouse", Kind.BASE, "stores layers? hand_bonus?", vehicles=True),
        Sort("Garage", Kind.BASE, "stores hand_bonus?", vehicles=True),
        Sort("Cache", Kind.BASE, "stores hand_bonus?", weapons=True),
        Sort("Structure", Kind.BASE, "hand_bonus?"),
        Sort("Vehicle", Kind.VEHICLE),
        Sort("Weapon", Kind.WEAPON),
        Sort("Tech", Kind.WEAPON),
        Sort("Weapon/Tech", Kind.WEAPON),
    )
}


def _explained(verb: Verb) -> str:
    """With the names of the columns that it reads, in brackets."""
    meaning = verb.wording.format(s="s", their="their", many=f"[amount] {verb.noun}s")
    return meaning if verb.who is None else f"[who] {meaning}"


_EFFECTS = {word: _explained(verb) for word, verb in VERBS.items()}
_PLAYERS = dict.fromkeys(WHO, "")
COLUMN_WORDS = {
    "kind": {sort.title: "" for sort in SORTS.values()},
    "effect": _EFFECTS,
    "who": _PLAYERS,
    "exposure": _EFFECTS,
    "exposure_who": _PLAYERS,
    "elimination": _EFFECTS,
    "elimination_who": _PLAYERS,
}


@dataclass(frozen=True)
class Deed:
    """One effect, as a sheet gives it."""

    verb: Verb
    who: Who
    amount: int


@dataclass(frozen=True)
class Printed:
    """One card. An Asset's `methods` are its vulnerabilities, and its `script` is its exposure trigger."""

    name: str
    copies: int
    sort: Sort
    place: str  # the cell that holds its methods
    methods: tuple[str, ...] = ()
    script: tuple[Deed, ...] = ()
    last_act: tuple[Deed, ...] = ()
    fails: int = 0
    cost: int = 0
    layers: int = 0
    stores: int = 0
    hand_bonus: int = 0

    @property
    def kind(self) -> Kind:
        return self.sort.kind
