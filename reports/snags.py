"""Warnings of what a game's rules said went amiss."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from analyses.measures.results import CountResults, Results
from analyses.measures.snags import Snag
from reports.words import counted, listed, player_games, version_name
from simulator.shell import command_line

_MOST_LISTED = 5


@dataclass(frozen=True)
class _Sighting:
    """One snag at one player count of a run or an arm."""

    snag: Snag
    count: CountResults
    folder: Path | None


def snag_warnings(results: Results, with_arms: bool) -> Iterator[str]:
    """The run's own, and each variant's. Other arms can be many, so they add only the snags that are not yet told."""
    own = _sightings(results)
    yield from _shortened([_sentence(seen) for seen in own.values()], "")
    if not with_arms:
        return
    told = set(own)
    for entry, arm in results.arms("variant"):
        found = _sightings(arm)
        start = f"{entry.name}: " if entry.name.startswith("With ") else f"With {entry.name}: "
        yield from _shortened([start + _sentence(seen) for seen in found.values()], start)
        told.update(found)
    others = []
    for entry, arm in results.beside:
        for text, seen in _sightings(arm).items():
            if text not in told and entry.role != "choices":  # whose habits can be absurd, such as never to stop
                others.append(f'In the games of "{version_name(results.manifest, entry)}": {_sentence(seen)}')
                told.add(text)
    yield from _shortened(others, "")


def _sightings(run: Results) -> dict[str, list[_Sighting]]:
    """By sentence, the commonest first."""
    found = defaultdict(list)
    for count in run.counts:
        for snag in count.snags:
            found[snag.text].append(_Sighting(snag, count, run.path))
    return dict(sorted(found.items(), key=lambda item: -sum(seen.snag.games for seen in item[1])))


def _sentence(sightings: Sequence[_Sighting]) -> str:
    first = sightings[0]
    players = first.count.players
    often = [f"{seen.snag.games:,} of {seen.count.games:,} {player_games(seen.count.players)}" for seen in sightings]
    words = f"{first.snag.text.removesuffix('.')}. This happened in {listed(often, 8)}."
    if first.folder is None:
        return f"{words} The first is game {first.snag.first_game} of the {player_games(players)}."
    replay = command_line(["evenhand", "replay", first.folder, "--players", players, "--game", first.snag.first_game])
    return f"{words} To see the first: {replay}"


def _shortened(sentences: Sequence[str], start: str) -> Iterator[str]:
    yield from sentences[:_MOST_LISTED]
    if len(sentences) > _MOST_LISTED:
        yield f"{start}{counted(len(sentences) - _MOST_LISTED, 'more thing')} went amiss in some games."
