"""The training's flow: which table, what today's session holds, and what an exercise leaves."""

from collections.abc import Callable
from enum import StrEnum

from tapis.blackjack.odds import finish
from tapis.blackjack.options import Options
from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.review import Situation
from tapis.blackjack.rules import PRESETS, Rules, label
from tapis.blackjack.stored import options_slot
from tapis.blackjack.training import counting
from tapis.blackjack.training.chart_quiz import HANDS, ChartQuiz
from tapis.blackjack.training.mastery import Level, Mastery, cells_of, mastery_slot
from tapis.blackjack.training.results import Result, Results, Scores, results_slot
from tapis.blackjack.training.run import Run
from tapis.blackjack.training.schedule import mistakes_at
from tapis.blackjack.training.steps import Steps
from tapis.chance import Chance
from tapis.links import Link
from tapis.sessions import BaseSession
from tapis.visit import Visit

PARTS = ("hard", "soft", "pair")
CHART = ("chart", *PARTS)
PATH = {
    "values": counting.CARDS,
    "running": len(counting.RUNS),
    "true": counting.TRAYS,
    "departures": counting.DEPARTURES,
    "table": counting.CHECKS,
}
"""The counting exercises in order, each with its number of questions."""
_BY_DECKS = ("true", "departures", "table")  # Each size of shoe has its own results.


class Screen(StrEnum):
    HOME = "home"
    LESSON = "lesson"
    RUN = "run"
    RESULT = "result"
    PLAN = "plan"  # Of an evening.


class TrainingSession(BaseSession):
    """`today` gives the number of the day, where the player lives."""

    def __init__(self, visit: Visit, link: Link, today: Callable[[], int]) -> None:
        self.visit, self.link, self.today = visit, link, today
        super().__init__()
        self.screen, self.exercise = Screen.HOME, "chart"
        self.run: Run | None = None
        self.result: Result | None = None
        self.is_record = False
        self._results = results_slot(visit.storage)
        self._asked: list[Situation] = []

        options = (options_slot(visit.storage).load() or Options()).keeping_own_rules()
        usual, self.shortcuts, self.own_rules = options.rules, options.shortcuts, options.own_rules
        chosen = read_request(Link("" if options.played_last else self.results.table), usual).rules
        self._sit(read_request(link, chosen).rules)
        self.tables = [*dict.fromkeys([*PRESETS.values(), self.own_rules, self.rules])]

    @property
    def results(self) -> Results:
        return self._results.load() or Results({})

    @property
    def mastery(self) -> Mastery:
        return self._mastery.load() or Mastery()

    @property
    def casino(self) -> Rules:
        """The classic game is shuffled for every round, so counting is learnt at a casino table."""
        return self.rules or Rules()

    @property
    def planned_rules(self) -> Rules | None:
        """An evening is at a casino table, unless the link asks for the classic game."""
        asks_classic = self.link.values.get("rules") == "classic" and "plan" in self.link.values
        return self.rules if asks_classic else self.casino

    @property
    def plan(self) -> dict[str, bool]:
        """Today's session, and what of it is done: the chart, its weakest part, and counting."""
        groups = [["chart"], self._weakest_first(), self._next_on_path()]
        plan = {}
        for group in filter(None, groups):
            done = [exercise for exercise in group if self._was_played_today(exercise)]
            plan[(done or group)[0]] = bool(done)
        return plan

    @property
    def next_in_plan(self) -> str | None:
        return next((exercise for exercise, done in self.plan.items() if not done), None)

    def scores(self, exercise: str) -> Scores | None:
        return self.results.scores.get(self._score_name(exercise))

    def is_passed(self, exercise: str) -> bool:
        return any(scores.best.passed for scores in self._at_any_level(exercise))

    def choose_table(self, rules: Rules | None) -> None:
        self._sit(rules)
        self.address = write_request(rules)
        self._results.update(Results({}), {"table": self.address})
        options_slot(self.visit.storage).update(Options(), {"played_last": False})
        self.refresh()

    def choose_speed(self, speed: str) -> None:
        self._results.update(Results({}), {"speed": speed})
        self.refresh()

    def open(self, exercise: str) -> None:
        """A counting exercise starts with its lesson."""
        self.exercise = exercise
        if exercise in CHART:
            self.start()
        else:
            self._go(Screen.LESSON)

    def start(self) -> None:
        self.visit.timer.cancel()
        self._scored_as = self._score_name(self.exercise)  # Another tab may change the speed.
        self.result = None
        self.run = Run(self._steps(), PATH.get(self.exercise, HANDS), self.visit, self._changed)
        self.screen = Screen.RUN
        self.refresh()

    def show_planner(self, address: str) -> None:
        self.address = address
        self._go(Screen.PLAN)

    def leave(self) -> None:
        """Each answer about the chart is already kept. An unfinished exercise has no score."""
        if self.screen is Screen.PLAN:
            self.address = write_request(self.rules)
        self._go(Screen.HOME)

    def _go(self, screen: Screen) -> None:
        self.visit.timer.cancel()
        self.screen, self.run = screen, None
        self.refresh()

    def _sit(self, rules: Rules | None) -> None:
        self.rules = rules
        self._mastery = mastery_slot(rules, self.visit.storage)

    def _steps(self) -> Steps:
        chance = Chance(self.visit.new_seed())
        match self.exercise:
            case "values":
                return counting.card_values(chance)
            case "running":
                return counting.running_count(chance, self.results.speed)
            case "true":
                return counting.true_count(self.casino, chance)
            case "departures":
                return counting.departures(self.casino, chance)
            case "table":
                return counting.table_play(self.casino, chance)
        journal = finish(mistakes_at(self.rules, self.visit.storage))
        part = self.exercise if self.exercise in PARTS else ""
        quiz = ChartQuiz(self.rules, part, self._mastery, journal, self.today())
        return quiz.steps(chance, self._asked)

    def _changed(self) -> None:
        """The score is kept at the last answer, while its correction may still be on screen."""
        if self.run and len(self.run.marks) == self.run.length and self.result is None:
            marks, before = self.run.marks, self.results.scores.get(self._scored_as)
            seconds = round(self.run.milliseconds / 1000)
            self.result = Result(self.today(), sum(marks), len(marks), seconds)
            self.is_record = before is not None and self.result.beats(before.best)
            self._results.save(self.results.adding(self._scored_as, self.result))
        if self.run and self.run.is_over:
            self.screen = Screen.RESULT
        self.refresh()

    def _score_name(self, exercise: str) -> str:
        if exercise in CHART:
            return f"{exercise}/{label(self.rules)}"
        if exercise in _BY_DECKS and self.casino.decks != Rules().decks:
            return f"{exercise}/{self.casino.decks}"
        return f"running/{self.results.speed}" if exercise == "running" else exercise

    def _at_any_level(self, exercise: str) -> list[Scores]:
        """A counting exercise at any speed, and with any number of decks."""
        if exercise in CHART:
            return [scores] if (scores := self.scores(exercise)) else []
        return [
            each for name, each in self.results.scores.items() if name.split("/")[0] == exercise
        ]

    def _was_played_today(self, exercise: str) -> bool:
        return any(each.recent[-1].day == self.today() for each in self._at_any_level(exercise))

    def _weakest_first(self) -> list[str]:
        def strength(part: str) -> float:
            levels = mastery.levels(cells_of(self.rules, part))
            points = 2 * levels[Level.KNOWN] + levels[Level.LEARNING] - 4 * levels[Level.MISSED]
            return points / levels.total()

        mastery = self.mastery
        return sorted(PARTS, key=strength) if self.rules else []

    def _next_on_path(self) -> list[str]:
        """The first that is not passed. Once all are, the one left for longest."""

        def rank(exercise: str) -> int:
            days = [each.recent[-1].day for each in self._at_any_level(exercise)]
            return max(days) if self.is_passed(exercise) else -1

        return sorted(PATH, key=rank)
