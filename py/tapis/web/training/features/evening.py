"""The planner in the page: its fields, its sentence and its picture."""

from contextlib import suppress
from functools import partial

from tapis.blackjack.evening.amounts import HANDS_AN_HOUR, Amounts, Unreadable, read_hands
from tapis.blackjack.evening.forecast import RISK, Forecast
from tapis.blackjack.evening.planner import ENOUGH_ROUNDS, Planner
from tapis.blackjack.training import wording
from tapis.blackjack.training.session import Screen, TrainingSession
from tapis.texts import Text, figure
from tapis.web import messages
from tapis.web.chart.rules_form import make_rules_form
from tapis.web.dom import find, write_form
from tapis.web.events import listen, on_action, run
from tapis.web.features import fetch_part
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

_COSTS = Text(
    "Même sans erreur, jouer {hands:main|mains} coûte en moyenne {mean} ; neuf soirées sur dix "
    "finissent entre {low} et {high}, avec {ahead} de chances de gagner et {ruin} de finir à sec.",
    "Even with no mistake, playing {hands:hand|hands} costs {mean} on average; nine evenings in "
    "ten end between {low} and {high}, and the chance is {ahead} to win and {ruin} to go broke.",
)
_ALL_LOST = Text(
    "Même sans erreur, jouer {hands:main|mains} coûte en moyenne {mean} ; presque toutes les "
    "soirées perdent tout, avec {ahead} de chances de gagner et {ruin} de finir à sec.",
    "Even with no mistake, playing {hands:hand|hands} costs {mean} on average; nearly every "
    "evening loses it all, and the chance is {ahead} to win and {ruin} to go broke.",
)
_EARNS = Text(
    "À ces règles d'exception, jouer {hands:main|mains} sans erreur rapporte en moyenne {mean} ; "
    "neuf soirées sur dix finissent entre {low} et {high}, avec {ahead} de chances de gagner et "
    "{ruin} de finir à sec.",
    "Under these exceptional rules, playing {hands:hand|hands} with no mistake earns {mean} on "
    "average; nine evenings in ten end between {low} and {high}, and the chance is {ahead} to win "
    "and {ruin} to go broke.",
)
_RARELY, _NEARLY_ALL = Text("moins de 1 %", "under 1%"), Text("plus de 99 %", "over 99%")
_NEEDED = Text(
    "Pour ne finir à sec qu'une fois sur 20, il faut {needed} en poche.",
    "To go broke only once in 20, you need to bring {needed}.",
)
_MISTAKES = Text(
    "Vos erreurs coûteraient {cost} de plus, d'après vos {rounds:manche jugée|manches jugées}.",
    "Your mistakes would cost {cost} more, going by your {rounds:judged round|judged rounds}.",
)
_NO_MISTAKES = Text(
    "Vous n'avez fait aucune erreur en {rounds:manche jugée|manches jugées}.",
    "You have made no mistake in {rounds:judged round|judged rounds}.",
)
_TOO_FEW = Text(
    "Le coût de vos propres erreurs s'ajoutera ici après {rounds:autre manche|autres manches}.",
    "The cost of your own mistakes will be added here after {rounds:more round|more rounds}.",
)
_METHOD = Text(
    "Toujours la même mise, à {pace} mains par heure. « À sec » : il ne reste plus une mise. La "
    "moyenne est exacte, et compte toutes les mains. Les écarts viennent d'une simulation, juste à "
    "{error:.1%} près. Aucune façon de miser ne change l'avantage de la banque.",
    "Always the same stake, at {pace} hands an hour. “Broke” means less than one stake left. The "
    "mean is exact, and counts every hand. The spread comes from a simulation, right to within "
    "{error:.1%}. No way of betting changes the house edge.",
)
_TABLE = Text("Table : {name}", "Table: {name}")
_WORKING = Text("Calcul en cours…", "Working it out…")
_PICTURE = Text(
    "Les fins de soirée possibles, de {low} à {high}",
    "How an evening can end, from {low} to {high}",
)
_LABEL_EVERY = 5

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
        listen(find("#amounts"), "input", lambda e: planner.type(e.target.name, e.target.value))
        on_action("plan", self._open)
        on_action("plan-rules", lambda: find("#presets :checked").focus())
        planner.watchers.append(self._follow)
        session.watchers.append(self._draw)

    def _open(self) -> None:
        self._form.open(self._session.planned_rules, self._session.own_rules)
        self._session.show_planner(self._planner.address)
        self._take_rules()

    def _take_rules(self) -> None:
        self._planner.choose(self._form.rules)
        run(partial(_worker.do, self._planner.work()))

    def _follow(self) -> None:
        if self._session.screen is Screen.PLAN:
            self._session.show_planner(self._planner.address)

    def _draw(self) -> None:
        if self._session.screen is not Screen.PLAN:
            return
        planner, result = self._planner, view("#plan-result")
        problem, spread = planner.problem, planner.spread
        self._form.draw()
        _draw_fields(planner)
        view("#plan-table").write(_TABLE(name=wording.table_name(planner.rules)))
        line = problem.reason() if problem else "" if planner.answer else _WORKING()
        view("#plan-problem").write(line)
        view("#plan-problem").mark("data-field", problem and problem.field)
        view("#plan-method").write(
            _METHOD(pace=HANDS_AN_HOUR, error=2 * spread.error) if spread else ""
        )
        result.mark("hidden", not planner.answer)
        for name in ("mean", "sd", "ruin"):
            result.mark(f"data-{name}", planner.answer and getattr(planner.answer[1], name))
        if planner.answer:
            line = _draw_answer(planner, *planner.answer)
            _draw_picture(*planner.answer)
        messages.say(line)


def _draw_fields(planner: Planner) -> None:
    """Of the hours and the hands, the one that was not typed follows the other."""
    other = {"hands": ""} if "hours" in planner.typed else {"hours": ""}
    with suppress(Unreadable):
        hands = read_hands(planner.typed)
        both = {"hands": str(hands), "hours": figure(round(hands / HANDS_AN_HOUR, 2), "g")}
        other = {name: both[name] for name in other}
    write_form(find("#amounts"), {**other})
    for name in ("stake", "bankroll", "hours", "hands"):
        is_wrong = planner.problem is not None and planner.problem.field == name
        view(f"#amounts [name={name}]").mark("aria-invalid", is_wrong and "true")


def _draw_answer(planner: Planner, amounts: Amounts, evening: Forecast) -> str:
    text = _EARNS if evening.mean > 0 else _ALL_LOST if evening.ruin >= 1 - RISK else _COSTS
    sentence = text(
        hands=amounts.hands,
        mean=_money(abs(evening.mean)),
        low=_gain(evening.low),
        high=_gain(evening.high),
        ahead=_chance(evening.ahead),
        ruin=_chance(evening.ruin),
    )
    view("#plan-sentence").write(sentence)
    view("#plan-needed").write(_NEEDED(needed=_money(evening.needed)))
    rounds, cost = planner.mistakes
    if rounds < ENOUGH_ROUNDS:
        view("#plan-mistakes").write(_TOO_FEW(rounds=ENOUGH_ROUNDS - rounds))
    else:
        added = _money(cost / rounds * amounts.stake * amounts.hands)
        view("#plan-mistakes").write(
            (_MISTAKES if cost else _NO_MISTAKES)(cost=added, rounds=rounds)
        )
    return sentence


def _draw_picture(amounts: Amounts, evening: Forecast) -> None:
    bars, tallest = evening.bars, max(evening.ruin, *(bar.chance for bar in evening.bars))
    label = _PICTURE(low=_gain(max(bars[0].low, -amounts.bankroll)), high=_gain(bars[-1].high))
    view("#endings").mark("aria-label", label)
    view("#broke").mark("style", f"--share: {evening.ruin / tallest:.3f}")
    view("#broke b").write(figure(evening.ruin, ".0%"))
    every = _LABEL_EVERY * (1 + (len(_gain(bars[0].low)) > _LABEL_EVERY + 1))
    every = min(every, 1 + len(bars) // 3)
    for column, bar in zip(view("#ending-bars").fill("ending-bar", len(bars)), bars, strict=True):
        is_usual = bar.high >= evening.low and bar.low < evening.high
        column.mark("class", ("ahead" if bar.high > 0 else "behind") if is_usual else "rare")
        column.mark("style", f"--share: {bar.chance / tallest:.3f}")
        is_named = round(bar.high / (bar.high - bar.low)) % every == 0
        column.part("span").write(_gain(bar.high) if is_named else "")


def _money(amount: float) -> str:
    """Cents show only where they matter."""
    return figure(amount, ",.0f" if abs(amount) >= 10 or round(amount, 2) % 1 == 0 else ",.2f")


def _gain(amount: float) -> str:
    return "+" * (amount > 0) + _money(amount)


def _chance(share: float) -> str:
    return _RARELY() if share < 0.01 else _NEARLY_ALL() if share > 0.99 else figure(share, ".0%")
