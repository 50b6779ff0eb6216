"""The findings that every kind of report has: what is missing, what was guessed, and what was left out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from analyses.measures.precision import precision
from analyses.measures.results import CountResults, Results
from reports.findings import NOTE, WARNING, Finding
from reports.grades import poor_bots
from reports.snags import snag_warnings
from reports.words import counted, listed, player_games, version_name
from simulator.shell import command_line
from simulator.storage.manifest import Manifest

OF_VERSIONS = ("compare", "sweep", "suggest")  # the kinds that set other versions against the game as it stands
_MOST_APART = 3  # more notes than this are gathered into one finding, so that they do not bury the answer


def caveats(results: Results, with_versions: bool) -> Iterator[Finding]:
    """`with_versions` adds what is only so of the other versions in a comparison, a sweep or a suggestion."""
    yield from _missing_games(results)
    with_arms = with_versions or results.manifest.kind not in OF_VERSIONS
    for text in snag_warnings(results, with_arms):
        yield Finding(WARNING, "run", None, text)
    if results.seats_confounded:
        text = "Different strategies sat in fixed seats, so seat and strategy cannot be told apart."
        yield Finding(WARNING, "run", None, text)
    yield from poor_bots(results)
    warnings = list(results.manifest.warnings)
    notes = _gathered(results.manifest.notes, "notes on how the game was read")
    if with_versions:
        warnings += _gathered(_only_of_versions(results, lambda arm: arm.warnings), "warnings about other versions")
        notes += _gathered(_only_of_versions(results, lambda arm: arm.notes), "notes on how other versions were read")
    for text in warnings:
        yield Finding(WARNING, "run", None, text)
    for text in notes:
        yield Finding(NOTE, "run", None, text, about_input=True)
    for count in results.counts:
        yield from _precision(results, count)
        yield from _unfinished(count)
        if with_arms:
            yield from _unfinished_in_arms(results, count.players)


def _missing_games(results: Results) -> Iterator[Finding]:
    if results.partial:
        yield Finding(WARNING, "run", None, _partial_sentence(results), 1)
    if results.foreign_parts:
        text = f"Left out: {counted(results.foreign_parts, 'part')} in this folder that another run wrote."
        yield Finding(WARNING, "run", None, text, 1)
    if results.lost_arms:
        yield Finding(WARNING, "run", None, f"Left out, as their folders are gone: {listed(results.lost_arms)}.", 1)


def _partial_sentence(results: Results) -> str:
    """A run that has lost an arm cannot be resumed, and nothing says how many games that arm had."""
    held = (
        f"{results.games:,} games" if results.lost_arms else f"{results.games:,} of its {results.games_planned:,} games"
    )
    if results.damaged_parts:
        held += f", leaving out {counted(results.damaged_parts, 'damaged part')}"
    text = f"This run is partial: it holds {held}."
    if results.path and not results.lost_arms:
        text += f" To finish it: {command_line(['evenhand', 'run', '--resume', results.path])}"
    return text


def _gathered(sentences: Sequence[str], what: str) -> list[str]:
    if len(sentences) <= _MOST_APART:
        return list(sentences)
    return [f"There are {len(sentences):,} {what}. {' '.join(sentences)}"]


def _only_of_versions(results: Results, said_by: Callable[[Manifest], list[str]]) -> list[str]:
    """What other versions' manifests say and the run's own does not: once each, with the versions' names."""
    versions = defaultdict(list)
    for entry, arm in [*results.arms("point"), *results.arms("variant")]:
        for sentence in dict.fromkeys(said_by(arm.manifest)):
            if sentence not in said_by(results.manifest):
                versions[sentence].append(version_name(results.manifest, entry))
    return [f"With {listed(names)}: {sentence}" for sentence, names in versions.items()]


def _precision(results: Results, count: CountResults) -> Iterator[Finding]:
    width = precision(results, count)
    if not width or not width.reached:  # the very same games have no interval
        return
    text = f"After {count.games:,} {player_games(count.players)}, "
    text += f"every headline interval is within {max(width.reached, 0.01):.2f} wins in 100 either way"
    if width.falls_short:
        fix = "Allow more --games."
        if count.games < results.manifest.games and not results.partial:
            fix = "The rest is the luck of the bots' training, which more games would not narrow."
        yield Finding(WARNING, "run", count.players, f"{text}, short of the {width.asked:g} asked for. {fix}")
    else:
        yield Finding(NOTE, "run", count.players, f"{text}.")


def _unfinished(count: CountResults) -> Iterator[Finding]:
    if not count.unfinished:
        return
    text = f"{count.unfinished:,} of {count.games:,} {player_games(count.players)} were stopped unfinished"
    if count.fragile:
        yield Finding(WARNING, "run", count.players, f"{text}, and are left out. That is enough to change a finding.")
    else:
        yield Finding(NOTE, "run", count.players, f"{text}, and are left out. That is too few to change a finding.")


def _unfinished_in_arms(results: Results, players: int) -> Iterator[Finding]:
    """Those with enough to move a win share by the tolerance. A comparison tells of its variants itself."""
    told = ("worth", "variant") if results.manifest.kind in OF_VERSIONS else ("worth", "choices")
    arms = [(entry, arm.count(players)) for entry, arm in results.beside if entry.role not in told]
    stopped = [
        f"{version_name(results.manifest, entry)} ({count.unfinished:,} of {count.games:,})"
        for entry, count in arms
        if count and count.unfinished > count.judge.tolerance * count.games
    ]
    if stopped:
        text = f"Many {player_games(players)} were stopped unfinished with {listed(stopped)}."
        yield Finding(WARNING, "run", players, f"{text} Figures from the games that finished may mislead.")


def only_the_root(results: Results) -> str | None:
    """For a run of several versions, of which only the game as it stood is being used."""
    if results.manifest.kind not in OF_VERSIONS:
        return None
    words = f"this is from `evenhand {results.manifest.kind}`, and stands here for the game without its edits."
    edited = [arm.path for role in ("variant", "point") for _, arm in results.arms(role)]
    return f"{words} For an edited version, name its own folder, such as {edited[0]}" if edited else words
