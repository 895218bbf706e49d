"""The planner in the page: its fields, and the work that follows each change."""

from contextlib import suppress
from functools import partial

from tapis.blackjack.evening.amounts import HANDS_AN_HOUR, Unreadable, read_hands
from tapis.blackjack.evening.planner import Planner
from tapis.blackjack.training import wording
from tapis.blackjack.training.session import Screen, TrainingSession
from tapis.texts import Text, figure
from tapis.web import messages
from tapis.web.chart.rules_form import make_rules_form
from tapis.web.dom import find, write_form
from tapis.web.events import Event, listen, on_action, run
from tapis.web.features import fetch_part
from tapis.web.sliced_work import SlicedWork
from tapis.web.training.features import evening_figures, evening_pictures
from tapis.web.training.views import ramp_steps
from tapis.web.view import view

_METHOD = Text(
    "On joue le tableau sans écart, à {pace} mains par heure, et on s'arrête une fois à sec : "
    "quand il ne reste plus de quoi miser. Doubler après une perte, comme toute progression qui "
    "ignore les cartes, ne change pas l'avantage de la banque.",
    "You play the chart with no departures, at {pace} hands an hour, and stop once broke: when "
    "too little is left to bet. Doubling after a loss, like any progression that ignores the "
    "cards, does not change the house edge.",
)
_TABLE = Text("Table : {name}", "Table: {name}")
_WORKING = Text("Calcul en cours…", "Working it out…")

_worker = SlicedWork()


async def mount(session: TrainingSession) -> None:
    await fetch_part("training-evening")
    find("#result").after(find("#evening"))
    await Evening(session).bind()


class Evening:
    def __init__(self, session: TrainingSession) -> None:
        self._session = session
        self._planner = Planner(session.planned_rules, session.link, session.visit.storage)

    async def bind(self) -> None:
        session, planner = self._session, self._planner
        self._form = await make_rules_form(find("#plan-rules"), self._take_rules)
        write_form(find("#amounts"), {**planner.typed})
        self._show_ramp()
        for fields in ("#amounts", "#plan-ramp"):
            listen(find(fields), "input", self._type)
        listen(find("#by-count"), "change", self._switch)
        on_action("plan", self._open)
        on_action("plan-rules", lambda: find("#presets :checked").focus())
        planner.watchers.append(self._follow)
        session.watchers.append(self._draw)

    def _open(self) -> None:
        self._form.open(self._session.planned_rules, self._session.own_rules)
        self._take_rules()
        self._session.show_planner(self._planner.address)

    def _type(self, event: Event) -> None:
        self._planner.type(event.target.name, event.target.value)
        self._work()

    def _switch(self, event: Event) -> None:
        self._planner.follow_count(event.target.checked)
        self._show_ramp()
        self._work()

    def _show_ramp(self) -> None:
        ramp = self._planner.typed.get("ramp")
        find("#by-count").checked = ramp is not None
        find("#plan-ramp input").value = (ramp or "").replace(",", "-")

    def _take_rules(self) -> None:
        self._planner.choose(self._form.rules)
        self._work()

    def _work(self) -> None:
        """The last answer stays in view meanwhile, marked as out of date."""
        view("#plan-result").mark("aria-busy", "true")
        evening_figures.mark(None)
        run(partial(_worker.do, self._planner.work()))

    def _follow(self) -> None:
        if self._session.screen is Screen.PLAN:
            self._session.show_planner(self._planner.address)

    def _draw(self) -> None:
        if self._session.screen is not Screen.PLAN:
            return
        planner, result = self._planner, view("#plan-result")
        problem, answer = planner.problem, planner.answer
        self._form.draw()
        _draw_fields(planner)
        view("#plan-table").write(_TABLE(name=wording.table_name(planner.rules)))
        line = problem.reason() if problem else "" if answer else _WORKING()
        view("#plan-problem").write(line)
        view("#plan-problem").mark("data-field", problem and problem.field)
        view("#plan-method").write(_METHOD(pace=HANDS_AN_HOUR))
        result.mark("hidden", not answer)
        result.mark("aria-busy", None)
        evening_figures.mark(answer)
        evening_pictures.draw_counts(planner.spread)
        if answer:
            line = evening_figures.draw(planner, answer)
            evening_pictures.draw_endings(answer)
        messages.say(line)


def _draw_fields(planner: Planner) -> None:
    """Of the hours and the hands, the one that was not typed follows the other."""
    other = {"hands": ""} if "hours" in planner.typed else {"hours": ""}
    with suppress(Unreadable):
        hands = read_hands(planner.typed)
        both = {"hands": str(hands), "hours": figure(round(hands / HANDS_AN_HOUR, 2), "g")}
        other = {name: both[name] for name in other}
    write_form(find("#amounts"), {**other})
    for name in ("stake", "bankroll", "hours", "hands", "ramp"):
        is_wrong = planner.problem is not None and planner.problem.field == name
        view(f"#evening [name={name}]").mark("aria-invalid", is_wrong and "true")
    view("#plan-betting").mark("hidden", planner.rules is None)
    view("#plan-ramp").mark("hidden", "ramp" not in planner.typed)
    amounts = planner.answer and planner.answer.amounts
    ramp_steps.draw(
        view("#plan-bets"), *((amounts.ramp or (), amounts.stake) if amounts else ((), 0))
    )
