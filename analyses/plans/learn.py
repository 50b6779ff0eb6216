"""`learn`: training a bot, grading it, and noting what it does. The run's own games are the bot among itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyses.plans.tastes import tastes_of
from analyses.service.arms import Plan, target_arms
from analyses.service.grading import grade_of
from analyses.service.scenarios import Scenario
from analyses.service.schooling import Schooling
from analyses.service.service import Request
from analyses.service.specs import RunSpec
from analyses.service.teaching import about
from analyses.service.training import Trained
from simulator.engine.seating import whole_deals
from simulator.errors import InputError, Option
from simulator.kit.chance import mix
from simulator.storage.manifest import Grade, Strategy
from strategies.files import Named, renamed
from strategies.kinds import cost_of, in_charge_of
from strategies.learned import LEARNED, MAX_MINUTES, LearnedSettings
from strategies.search import SEARCH
from strategies.weighted import WEIGHTED

_CURVE = (1 / 32, 1 / 8, 1 / 4, 1 / 2, 1)  # shares of the training
_FOR_THE_EXPLOITER = 0.25  # of the bot's own minutes
_SEARCH = 60  # simulations
_IMAGINED_FOR_EACH = 1  # games, for each that the bot was trained on
_GAMES_A_MATCH = range(100, 4_001)
_TRAINED_FOR_EACH = 100  # games, for each of a match's
_MOST_RIVALS = 6


def plan_learn(spec: RunSpec, request: Request, minutes: float, against: Named | None) -> Plan:
    if not 0 < minutes <= MAX_MINUTES:
        raise InputError.at(Option("minutes", minutes), f"give more than 0, and at most {MAX_MINUTES}.")
    if len(spec.strategies) > 1:
        words = "name the one strategy to start from, and its rivals with "
        raise InputError.at(Option("strategies"), words, Option("against"), ".")
    asked = spec.asked(minutes=minutes, against=against)
    first = Scenario.of(replace(spec, strategies=spec.strategies or ["learned:1"], fixed_seats=False), asked)
    return plan_training(first, request, minutes, against)


def plan_training(first: Scenario, request: Request, minutes: float, against: Named | None) -> Plan:
    """The scenario's strategy is where the bot starts."""
    pupil = _pupil(first.seated[0])
    rival = None
    if against:
        if not first.with_rivals:
            raise InputError.at(Option("against"), "nobody has a rival in these games. Leave it out.")
        first = first.varied(players=first.with_rivals, seated=[first.loaded.reader().read(against)])
        rival = request.teacher.scenario(first).seated[0]
        rival = renamed(rival, "the field") if rival.name == pupil.name else rival
    seconds = request.trainer.seconds_for(minutes * (1 + _FOR_THE_EXPLOITER))
    request.progress.note(f"Training takes {about(seconds)}, and the bot is then graded.")
    trained = request.trainer.train(Schooling(first, pupil, minutes, first.seed, rival, _CURVE), "Learning")
    bot = LEARNED.given(pupil, trained.settings)
    root = first.varied(seated=[bot, rival] if rival else [bot])
    examiner = _Examiner(root, request, bot)
    details: dict[str, object] = {"curve": list(examiner.curve(trained)), "against": rival.name if rival else None}
    grades = list(examiner.grades(rival, minutes))
    bot = LEARNED.given(bot, trained.settings.model_copy(update={"grades": grades}))
    root = first.varied(seated=[bot, rival] if rival else [bot])
    details |= {"tastes": tastes_of(root, request.stop), "tastes_at": root.players[-1]}
    return Plan("learn", root, target_arms(root) if rival else [], details)


def _pupil(start: Strategy) -> Strategy:
    if in_charge_of(start) not in (WEIGHTED, LEARNED):
        words = f"{start.name} cannot be trained. Leave it out or, to learn to beat it, give it to "
        raise InputError.at(Option("strategies"), words, Option("against"), ".")
    pupil = renamed(start, "learned", description="Learned the game by playing it.", mistakes=0)
    return LEARNED.given(pupil, LEARNED.of(start) or LearnedSettings())


class _Examiner:
    """Matches on deals that training never met, at the largest player count."""

    def __init__(self, root: Scenario, request: Request, bot: Strategy) -> None:
        self._players = (root.with_rivals or root.players)[-1]
        self._root = root.varied(players=[self._players], seed=mix(root.seed, -1) % 2**62)
        self._rivalry = self._root.lineups[self._players].rivalry
        self._request = request
        self._bot = bot
        self._reader = root.loaded.reader()
        settings = LEARNED.of(bot)
        assert settings
        self._trained_on = settings.games
        self._games = min(max(settings.games // _TRAINED_FOR_EACH, _GAMES_A_MATCH.start), _GAMES_A_MATCH[-1])

    def _match(self, seated: Sequence[Strategy], games: int) -> Grade | None:
        scenario = self._root.varied(seated=seated)
        span = range(whole_deals(games, scenario.lineups[self._players].input.games_per_deal))
        (sums,) = self._request.measure([scenario], self._players, span)
        fair = 1 / self._rivalry.contenders if self._rivalry.competitive else 0
        return grade_of(sums, 0, seated[0].name, seated[-1].name, self._players, fair)

    def _mean_score(self, bot: Strategy) -> float:
        (sums,) = self._request.measure([self._root.varied(seated=[bot])], self._players, range(self._games))
        return float(sums.ratios("score").mean[0])

    def curve(self, trained: Trained) -> Iterator[dict[str, object]]:
        """Each earlier self: among random bots and among the finished one or, with no rivals, on its own."""
        for share, networks in trained.snapshots.items():
            settings = LearnedSettings(networks=networks, looks_ahead=trained.settings.looks_ahead)
            earlier = LEARNED.given(renamed(self._bot, "earlier"), settings)
            point = {"share": share, "games": round(share * self._trained_on)}
            if self._rivalry.for_score:
                score = self._mean_score(earlier)
                yield point | {"among": "", "value": score, "low": score, "high": score}
                continue
            fields = [[self._reader.read("random")], [self._bot]] if self._rivalry.competitive else [[]]
            for field in fields:
                if grade := self._match([earlier, *field], self._games):
                    among = field[0].name if field else ""
                    yield point | {"among": among, "value": grade.win_share, "low": grade.low, "high": grade.high}

    def grades(self, rival: Strategy | None, minutes: float) -> Iterator[Grade]:
        if not self._rivalry.competitive:
            return
        own = [self._reader.read(name) for name in sorted(self._reader.styles(), key=lambda name: name != "heuristic")]
        own = [bot for bot in own if not LEARNED.of(bot) and not SEARCH.of(bot) and cost_of(bot) < 100]
        fields = [self._reader.read("random"), *([rival] if rival else own[:_MOST_RIVALS])]
        matches = [([self._bot, field], self._games) for field in {field.name: field for field in fields}.values()]
        if not rival:
            matches.append(([self._exploiter(minutes), self._bot], self._games))
            matches += self._searches()
        for seated, games in matches:
            if grade := self._match(seated, games):
                yield grade

    def _exploiter(self, minutes: float) -> Strategy:
        """Each of its trainings starts from one of the bot's, and meets only that one."""
        schooling = Schooling(self._root, self._bot, minutes * _FOR_THE_EXPLOITER, self._root.seed, self._bot)
        settings = self._request.trainer.train(schooling, "Training a bot to beat it").settings
        return LEARNED.given(renamed(self._bot, "exploiter"), settings)

    def _searches(self) -> list[tuple[list[Strategy], int]]:
        """A search that imagines the bot. Where games are long it would take too long to say anything."""
        (sums,) = self._request.measure([self._root.varied(seated=[self._bot])], self._players, range(20))
        imagined_a_game = sums.ratios("moves").mean[0] / self._players * _SEARCH / 2
        games = min(int(self._trained_on * _IMAGINED_FOR_EACH / max(imagined_a_game, 1)), self._games)
        if games < 2 * _GAMES_A_MATCH.start:
            return []
        settings = SEARCH.of(self._reader.read(f"search:{_SEARCH}"))
        return [([SEARCH.given(renamed(self._bot, "search"), settings), self._bot], games)]
