"""What a plain report opens with: one verdict, and the few things to look at first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analyses.measures import shortlist
from analyses.measures.choices import choice_standing, choice_tables
from analyses.measures.results import Results
from analyses.measures.shortlist import CARD, DEAD_CARD, MATCHUP, ROLE, SEAT, TARGET, Concern, Example, Standing
from analyses.measures.standouts import turns_by_seat
from analyses.measures.statistics import FEWEST_GAMES, MATTERS, NEGLIGIBLE, UNDECIDED
from analyses.measures.targets import meant_to_differ_anywhere
from reports.card_words import group_of, out_of_line, plays_like, using
from reports.chapters import seats, targets, win_rate
from reports.findings import ANSWER, Finding
from reports.replay_links import replay_command, replay_file
from reports.words import counted, is_or_are, listed, player_counts, player_games
from simulator.engine.pairing import FORCE
from simulator.interface.game import CardGroup

_UNEQUAL_TURNS = 0.4
_DOUBTS = {"probable": "probably out of line", "undecided": "still undecided", "borderline": "borderline"}
_TARGET_DIRECTIONS = {
    "length": "Try a sweep of the setting that ends the game.",
    "win_rate": "Try a sweep of a setting that makes the game harder or easier.",
    "ties": "Try a tiebreak, or finer steps in the score.",
    "unfinished": "Look for a way to play on for ever, and close it.",
    "skill": "Try giving players more say over their luck.",
    "pick_rate": "Try changing that card's cost or strength.",
    "seat_advantage": "Try a small head start for the seats that win least.",
    "card_effect": "Try a small change to that card's numbers.",
}


@dataclass(frozen=True)
class Pointer:
    """One thing to look at."""

    kind: str
    name: str
    players: Sequence[int]
    reason: str
    direction: str
    example: Example | None
    example_words: str


class Overview:
    def __init__(self, results: Results) -> None:
        self._results = results
        found = shortlist.standing(results)
        kind, words = _verdict(results, found)
        self.verdict = Finding(kind, "run", None, words)
        self.shortlist = [_pointer(concern, counts, found.alike(concern)) for concern, counts in found.shortlist]
        self.left_off = len(found.concerns) - sum(1 + len(found.alike(concern)) for concern, _ in found.shortlist)

    def data(self) -> dict[str, Any]:
        """For the JSON."""
        items = [
            {key: getattr(item, key) for key in ("kind", "name", "players", "reason", "direction")}
            | {"replay": item.example and self._replay_data(item.example)}
            for item in self.shortlist
        ]
        return {"verdict": {"kind": self.verdict.kind, "text": self.verdict.text}, "shortlist": items}

    def _replay_data(self, example: Example) -> dict[str, Any]:
        page = replay_file(self._results, example)
        command = replay_command(self._results, example)
        return {"players": example.players, "game": example.game, "command": command, "page": page and str(page)}


def _verdict(results: Results, found: Standing) -> tuple[str, str]:
    """It holds no command, as a summary for a publisher has it too."""
    bots = f"{listed([bot.name for bot in results.manifest.strategies], 4)} bots"
    seats_are_fair = SEAT in found.judged and not any(SEAT in kinds for kinds in found.doubted.values())
    if found.concerns and all(concern.kind == CARD for concern, _ in found.concerns):
        fair = "the seats are fair, but " if seats_are_fair and not found.skills_differ else ""
        faults = listed(list(_faults(found)))
        return MATTERS, f"It needs work, unless these cards are meant to stand out. With {bots}, {fair}{faults}."
    if found.concerns:
        words = f"It needs work. With {bots}, {listed(list(_faults(found)), 8)}."
        may_be_meant = results.manifest.source.is_text and found.names(CARD)
        return MATTERS, words + (" Those cards may be meant to stand out." if may_be_meant else "")
    if not found.has_enough_games:
        return UNDECIDED, f"Too few games to judge. It takes {FEWEST_GAMES} to say anything, and thousands to be sure."
    if not found.judged and not any(count.rivalry.competitive for count in results.counts):
        return ANSWER, f"With {bots}: {win_rate.outcome_sentence(results.counts[-1])}"
    card = _shared_noun([group for count in results.counts for group in count.entry.groups])
    doubts = [_in_doubt(kinds, card, _DOUBTS[doubt]) for doubt, kinds in found.doubted.items() if kinds]
    if found.unrated:
        doubts.append(f"{found.unrated:,} of the {counted(found.cards, card)} could not be rated")
    if results.seats_confounded:
        doubts.append("the seats could not be judged")
    elif found.skills_differ:
        doubts.append("the bots differ in skill, which can hide a seat's edge")
    elif doubts and seats_are_fair:
        return UNDECIDED, f"No sure fault yet. With {bots}, the seats are fair, but {listed(doubts)}."
    if doubts:
        return UNDECIDED, f"No sure fault yet. With {bots}, {listed(doubts)}."
    said = []
    if things := [kind for kind in found.judged if kind != TARGET]:
        said.append(f"no {' or '.join(things)} is more than {results.tolerance:g} wins in 100 out of line")
    if TARGET in found.judged:
        said.append("no target is missed")
    scope = ""
    names = meant_to_differ_anywhere(results)
    if meant := [card for count in results.counts for card in count.entry.cards if card.name in names]:
        which = "The ranked cards" if all(card.is_a_rank for card in meant) else "Cards that are ranks, or only drawn,"
        scope = f" {which} are meant to differ."
    if found.judged == [SEAT] and not found.cards and not scope and results.manifest.source.is_text:
        scope = " There are no cards to rate."
    if any(choice_standing(count, table).weighty for count, table in choice_tables(results)[-1:]):
        scope += " The findings say which choices matter."
    return NEGLIGIBLE, f"It is balanced. With {bots}, {', and '.join(said)}.{scope}"


def _in_doubt(kinds: Sequence[str], card: str, doubt: str) -> str:
    """All the seats are one question."""
    others = [kind for kind in kinds if kind != SEAT]
    named = ["the seats"] if SEAT in kinds else []
    if others:
        named.append(counted(len(others), card if set(others) == {CARD} else "thing"))
    return f"{' and '.join(named)} {'are' if SEAT in kinds else is_or_are(len(others))} {doubt}"


def _shared_noun(groups: Sequence[CardGroup]) -> str:
    nouns = {group.noun for group in groups}
    return nouns.pop() if len(nouns) == 1 else "card"


def _faults(found: Standing) -> Iterator[str]:
    concerns = [concern for concern, _ in found.concerns]
    card = _shared_noun([group_of(each.count, each.row) for each in concerns if each.kind in (CARD, DEAD_CARD)])
    if found.names(shortlist.UNFINISHED):
        yield "many games never finish"
    if found.names(SEAT):
        yield "the seats are not fair"
    kinds = [
        (len(found.names(ROLE)), "role", "out of line"),
        (len(found.names(MATCHUP)), "side", "too strong in some match-up"),
        (sum(each.kind == CARD and each.size > 0 for each in concerns), card, "too strong"),
        (sum(each.kind == CARD and each.size < 0 for each in concerns), card, "too weak"),
        (len(found.names(DEAD_CARD)), card, "hardly used"),
        (found.targets_missed, "target", "missed"),
    ]
    for amount, noun, fault in kinds:
        if amount:
            yield f"{counted(amount, noun)} {is_or_are(amount)} {fault}"
    if probable := found.doubted["probable"].count(CARD) if found.names(CARD) else 0:
        yield f"{probable:,} more {is_or_are(probable)} probably out of line"


def _pointer(concern: Concern, counts: Sequence[int], alike: Sequence[str]) -> Pointer:
    reason, direction, shows = _WORDS[concern.kind](concern)
    if alike:
        reason += f" The rules treat {listed(alike)} alike."
    if others := [players for players in counts if players != concern.count.players]:
        reason += f" It shows at {player_counts(*others)} too."
    example = concern.example
    words = f"Watch a game {shows}" if example and example.shows_it and shows else "Watch a typical game"
    name = f"Seat {concern.row['seat']}" if concern.kind == SEAT else concern.name
    return Pointer(concern.kind, name, counts, reason, direction, example, words)


def _unfinished_words(concern: Concern) -> tuple[str, str, str]:
    """Like those that follow, it returns the reason, the direction, and what the example shows."""
    count = concern.count
    reason = f"{count.unfinished:,} of {count.games:,} {player_games(count.players)} were stopped unfinished."
    cap = "max_repeats" if any("max_repeats" in snag.text for snag in count.snags) else "max_moves"
    direction = f"Look for a way to play on for ever, or raise the setting {cap}."
    if any(bot.name == "random" for bot in count.manifest.strategies):
        direction += " Random bots dawdle where they may pass, so try better ones too."
    return reason, direction, "that was stopped"


def _seat_words(concern: Concern) -> tuple[str, str, str]:
    count, row = concern.count, concern.row
    name = seats.seat_or_team(count, row["seat"]) if concern.kind == SEAT else f'The role "{concern.name}"'
    reason = seats.wins_sentence(name, row, count.players)
    shows = "that it wins" if concern.size > 0 else "that it loses"
    if concern.kind == SEAT and (turns := turns_by_seat(count)):
        own = turns[row["seat"] - 1]
        others = min(turns) if concern.size > 0 else max(turns)
        if (own - others if concern.size > 0 else others - own) >= _UNEQUAL_TURNS:
            reason += f" It takes {own:.1f} turns a game, and seat {turns.index(others) + 1} takes {others:.1f}."
            return (
                reason,
                "Try giving all the same number of turns, rotating who starts, or a head start to those with fewer.",
                shows,
            )
    if count.manifest.source.is_text:  # in which having less may be a help
        return reason, f"Try a small head start for {'the others' if concern.size > 0 else 'it'}.", shows
    if concern.size > 0:
        return reason, "Try giving it less to start with, or the others more.", shows
    return reason, "Try giving it a little more to start with.", shows


def _matchup_words(concern: Concern) -> tuple[str, str, str]:
    side, against = concern.row["side"], concern.row["against"]
    reason = seats.wins_sentence(f"Against {against}, {side}", concern.row, concern.count.players)
    return reason, f"Try weakening {side}, or giving {against} an answer to it.", "of that match-up"


def _card_words(concern: Concern) -> tuple[str, str, str]:
    count, row = concern.count, concern.row
    group = group_of(count, row)
    reason = out_of_line(row, group, player_games(count.players))
    if row["dead"]:
        reason += f" Bots rarely {using(group)} it."
    elif points := plays_like(row):
        reason += f" It {points}."
    if count.manifest.source.is_text and row["cost"] is None and not row["ignored"]:
        ways, shows = ("weakening it", "won") if concern.size > 0 else ("strengthening it", "lost")
        return reason, f"If that is not meant, try {ways}.", f"that is {shows} with it"
    if concern.size > 0:
        ways = "weakening it" if row["cost"] is None else f"a cost above {row['cost']:g}, or weakening it"
        return reason, f"Try {ways}.", "that is won with it"
    ways = f"a cost below {row['cost']:g}, or strengthening it" if row["cost"] else "strengthening it"
    if row["ignored"] and row["experiment"] != FORCE:
        reason += " Bots hardly ever pick it, and may not know how to use it."
        return reason, f"Test that with --experiment force. Then try {ways}.", "that is lost with it"
    return reason, f"Try {ways}.", "that is lost with it"


def _dead_card_words(concern: Concern) -> tuple[str, str, str]:
    verb = using(group_of(concern.count, concern.row))
    reason = f"{concern.name} is dead: bots rarely {verb} it in {player_games(concern.count.players)}."
    return reason, f"Try giving players a reason to {verb} it, or cut it.", "in which it is dealt"


def _target_words(concern: Concern) -> tuple[str, str, str]:
    aim = targets.target_sentences(concern.row, concern.count.manifest.length_unit)
    return f"A target is missed in {player_games(concern.count.players)}: {aim}", _TARGET_DIRECTIONS[concern.name], ""


_WORDS = {
    shortlist.UNFINISHED: _unfinished_words,
    SEAT: _seat_words,
    ROLE: _seat_words,
    MATCHUP: _matchup_words,
    CARD: _card_words,
    DEAD_CARD: _dead_card_words,
    TARGET: _target_words,
}
