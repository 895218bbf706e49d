"""The training's flow: which table, what today's session holds, and what an exercise leaves."""

from collections.abc import Callable
from enum import StrEnum

from tapis.blackjack.evening.habits import Habits, habits_slot
from tapis.blackjack.odds import finish
from tapis.blackjack.options import Options
from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.review import Situation
from tapis.blackjack.rules import PRESETS, Rules, label
from tapis.blackjack.stored import options_slot, tables_played
from tapis.blackjack.training import counting
from tapis.blackjack.training.chart_quiz import HANDS, ChartQuiz
from tapis.blackjack.training.mastery import Level, Mastery, cells_of, mastery_slot
from tapis.blackjack.training.results import Result, Results, Scores, results_slot
from tapis.blackjack.training.run import Run
from tapis.blackjack.training.schedule import Schedule
from tapis.blackjack.training.shoe_run import POINTS, ShoeRun
from tapis.blackjack.training.shoe_saves import missed_at
from tapis.blackjack.training.shoes import Shoes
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
    "table": POINTS,
}
"""The counting exercises in order, each with what it is marked out of."""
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
        self.wants_new_shoe = False  # Although one is paused.
        self._results = results_slot(visit.storage)
        self._asked: list[Situation] = []

        options = (options_slot(visit.storage).load() or Options()).keeping_own_rules()
        usual, self.shortcuts, self.own_rules = options.rules, options.shortcuts, options.own_rules
        chosen = read_request(Link("" if options.played_last else self.results.table), usual).rules
        if not (chosen or options.played_last or self.results.table or self._knows_classic()):
            chosen = Rules()  # No casino deals the classic game.
        self._sit(read_request(link, chosen).rules)
        self.tables = [*dict.fromkeys([*PRESETS.values(), self.own_rules, self.rules])]

    @property
    def results(self) -> Results:
        return self._results.load() or Results({})

    @property
    def mastery(self) -> Mastery:
        return self._mastery.load() or Mastery()

    @property
    def habits(self) -> Habits:
        return habits_slot(self.visit.storage).load() or Habits()

    @property
    def is_paused(self) -> bool:
        """Whether the lesson gives way to a shoe that can be taken up again."""
        shoe = self.shoes.saved if self.exercise == "table" else None
        return bool(shoe and not shoe.is_over and not self.wants_new_shoe)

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

    def choose_habits(self, **changes: object) -> None:
        habits_slot(self.visit.storage).update(Habits(), changes)
        self.refresh()

    def open(self, exercise: str, wants_new_shoe: bool = False) -> None:
        """A counting exercise starts with its lesson. So does a shoe's pause."""
        self.exercise, self.wants_new_shoe = exercise, wants_new_shoe
        if exercise in CHART:
            self.start()
        else:
            self._go(Screen.LESSON)

    def start(self) -> None:
        if self.exercise == "table":
            self._take_up(finish(self.shoes.new()))
            return
        self.visit.timer.cancel()
        self._scored_as = self._score_name(self.exercise)  # Another tab may change the speed.
        self.result = None
        self.run = Run(self._steps(), PATH.get(self.exercise, HANDS), self.visit, self._changed)
        self._go(Screen.RUN, self.run)

    def resume(self) -> None:
        """Go on with the last shoe or, if it is over, see its report again."""
        if run := finish(self.shoes.restore()):
            self._take_up(run)

    def pause(self) -> None:
        if self._is_dealing:
            self.open("table")

    def show_mistake(self, number: int) -> None:
        if isinstance(self.run, ShoeRun) and self.screen is Screen.RESULT:
            self.run.show_again(number)
            self._go(Screen.RUN, self.run)

    def catch_up(self) -> None:
        if self.run is not self.shoes.restored:
            self.pause()

    def set_visible(self, visible: bool) -> None:
        """Cards that come by themselves must not come unseen."""
        if not visible and counting.SPEEDS[self.results.speed]:
            self.pause()
        self.refresh()

    def show_planner(self, address: str) -> None:
        self.address = address
        self._go(Screen.PLAN)

    def leave(self) -> None:
        """Each answer about the chart is already kept. An unfinished exercise has no score."""
        if isinstance(self.run, ShoeRun) and self.screen is Screen.RUN and self.result:
            self.run.go_on()  # From a mistake seen again, back to the report.
        else:
            self._go(Screen.HOME)

    @property
    def _is_dealing(self) -> bool:
        return isinstance(self.run, ShoeRun) and self.screen is Screen.RUN and not self.result

    def _knows_classic(self) -> bool:
        storage = self.visit.storage
        return None in tables_played(storage) or bool(mastery_slot(None, storage).load())

    def _go(self, screen: Screen, run: Run | None = None) -> None:
        """A reload comes back to a shoe, and to the planner."""
        if run is None:
            self.visit.timer.cancel()
        if self.exercise == "table" and screen not in (Screen.HOME, Screen.PLAN):
            self.address = f"{write_request(self.rules)}&exercise=table"
        elif screen is not Screen.PLAN and (self.address or "exercise" in self.link.values):
            self.address = write_request(self.rules)
        self.screen, self.run = screen, run
        self.refresh()

    def _sit(self, rules: Rules | None) -> None:
        self.rules = rules
        self._mastery = mastery_slot(rules, self.visit.storage)
        self.shoes = Shoes(self.casino, self.visit, self._changed)

    def _take_up(self, run: ShoeRun) -> None:
        self._scored_as, self.is_record = self._score_name("table"), False
        self.result = self._result_of(run) if run.shoe.is_over and run.is_over else None
        self.run, self.screen = run, Screen.RUN
        if not self.result:
            run.resume(self.results.speed)
        self._go(Screen.RESULT if run.is_over else Screen.RUN, run)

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
                missed = missed_at(self.casino, self.visit.storage)
                cells = [each.departure for each in missed if each.departure]
                return counting.departures(self.casino, chance, cells)
        part = self.exercise if self.exercise in PARTS else ""
        schedule = Schedule(self.rules, part, self._mastery, self.today())
        finish(schedule.read(self.visit.storage))
        return ChartQuiz(self.rules, schedule).steps(chance, self._asked)

    def _changed(self) -> None:
        """The score is kept at the last answer, while its correction may still be on screen."""
        if self.run and self.result is None and (result := self._result_of(self.run)):
            self.result, before = result, self.results.scores.get(self._scored_as)
            self.is_record = before is not None and self.result.beats(before.best)
            self._results.save(self.results.adding(self._scored_as, self.result))
        if self.run and self.run.is_over:
            self.screen = Screen.RESULT
        self.refresh()

    def _result_of(self, run: Run) -> Result | None:
        score = run.score
        return score and Result(self.today(), *score, round(run.milliseconds / 1000))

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
