"""How good a run's bots are: one line for every report, and a warning where they are poor."""

from collections.abc import Iterator

from analyses.measures.choices import choice_standing, choice_tables
from analyses.measures.results import Results
from reports.findings import WARNING, Finding
from reports.words import counted, fair_share, in_100, listed, player_games
from simulator.storage.manifest import Grade, Manifest, Strategy
from strategies.kinds import is_random
from strategies.learned import LEARNED

_FEWEST_GAMES_TO_WARN = 100
_HARDLY_EVER = 0.03
_LITTLE_BETTER = 1.1  # times a fair share
_BADLY_BEATEN = 0.3  # of the way from a fair share to winning every game
_CHALLENGERS = {"exploiter": "a bot trained only to beat it", "search": "a search", "learned": "a learned bot"}


def _grades_of(manifest: Manifest, bot: Strategy) -> list[Grade]:
    return [grade for grade in manifest.grades if bot.name in (grade.bot, grade.against)]


def _is_a_challenge(grade: Grade, bot: Strategy) -> bool:
    return grade.against == bot.name and grade.bot in _CHALLENGERS


def _wins(grade: Grade) -> str:
    return f"{grade.win_share * 100:.0f}"


def _about(manifest: Manifest, bot: Strategy) -> str:
    if is_random(bot):
        return f"{bot.name} has no skill"
    grades = _grades_of(manifest, bot)
    said = []
    for grade in grades:
        if grade.bot == bot.name and grade.against != "random":
            continue
        if grade.bot == bot.name and manifest.count(grade.players).rivalry.competitive:
            fair = fair_share(grade.fair)
            games = player_games(grade.players)
            said.append(f"{bot.name} wins {_wins(grade)} of 100 {games} against random play ({fair} is fair)")
        elif grade.bot == bot.name:
            said.append(f"{bot.name} wins {_wins(grade)} games in 100, and random play {grade.fair * 100:.0f}")
    challenges = [grade for grade in grades if _is_a_challenge(grade, bot)]
    if challenges:
        wins = listed([f"{_CHALLENGERS[grade.bot]} wins {_wins(grade)}" for grade in challenges])
        said.append(f"against it, {wins}")
    return "; ".join(said) or f"{bot.name} was not measured"


def grade_line(results: Results) -> str:
    manifest = results.manifest
    about = ". ".join(_about(manifest, bot) for bot in manifest.strategies)
    return f"How good the bots are: {about}.{_against_habits(results)}"


def _against_habits(results: Results) -> str:
    found = [choice_standing(count, table) for count, table in choice_tables(results)]
    tried = max((len(each.rated) for each in found), default=0)
    if not tried or any(each.better for each in found):
        return ""
    habits = f"{counted(tried, 'simple habit')} tried, such as making one choice at random"
    if gains := [row["change"] for each in found for row in each.slightly_better]:
        return f" Of {habits}, the best gains {in_100(max(gains))} wins in 100 on them."
    return f" Of {habits}, none was seen to beat them."


def better_bots(manifest: Manifest, bot: Strategy) -> str:
    if not LEARNED.of(bot):
        return "Try --strategy learned."
    helping = " It also helps to define, in the rules, the numbers that a good player watches."
    return f"Train it for longer, as with --strategy learned:5.{helping if manifest.source.is_text else ''}"


def poor_bots(results: Results) -> Iterator[Finding]:
    """Only where one bot fills the table, as its faults are then the findings' too."""
    manifest = results.manifest
    if len(manifest.strategies) > 1 or is_random(bot := manifest.strategies[0]):
        return
    if (settings := LEARNED.of(bot)) and (growth := settings.growth):
        words = f"The {bot.name} bots were still improving fast when training ended: one wins {_wins(growth)} of 100 "
        words += f"{player_games(growth.players)} among bots with a third of its training, where "
        words += f"{fair_share(growth.fair)} is fair. Train it for longer, as with --strategy learned:"
        yield Finding(WARNING, "run", None, f"{words}{max(5, round(4 * settings.minutes))}.")
    for grade in _grades_of(manifest, bot):
        if grade.games < _FEWEST_GAMES_TO_WARN:
            continue
        is_like_random = grade.low <= grade.fair * _LITTLE_BETTER and grade.high < grade.fair + 0.1
        may_be_like_random = grade.low <= grade.fair and grade.win_share < grade.fair * _LITTLE_BETTER
        if grade.bot == bot.name and grade.fair < _HARDLY_EVER and (is_like_random or grade.high < _HARDLY_EVER):
            words = f"Neither the {bot.name} bots nor random play wins more than rarely"
            yield Finding(
                WARNING, "run", None, f"{words}, so wins cannot show how good the bots are. Go by the scores."
            )
        elif grade.bot == bot.name and (is_like_random or may_be_like_random):
            words = f"The {bot.name} bots {'do' if is_like_random else 'may do'} little or no better than random play. "
            words += "Either they are poor, or skill counts for little in this game."
            yield Finding(WARNING, "run", None, f"{words} {better_bots(manifest, bot)}")
        elif _is_a_challenge(grade, bot) and grade.low > grade.fair + _BADLY_BEATEN * (1 - grade.fair):
            words = f"The {bot.name} bots are easily beaten: {_CHALLENGERS[grade.bot]} wins {_wins(grade)} of 100 "
            words += f"{player_games(grade.players)} among them, where {fair_share(grade.fair)} is fair."
            yield Finding(
                WARNING, "run", None, f"{words} Better players may find otherwise. {better_bots(manifest, bot)}"
            )
            return
