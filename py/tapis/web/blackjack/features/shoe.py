"""A shoe in the page: how far it has got, and its result."""

from functools import partial

from tapis.blackjack.daily.attempts import ROUNDS, Attempt, history, write_shoe
from tapis.blackjack.daily.names import score_name, shoe_name
from tapis.blackjack.daily.report import Report
from tapis.blackjack.daily.session import ShoeSession as ShoeSession
from tapis.blackjack.scene import Phase
from tapis.blackjack.training.wording import VERBS, situation_name, table_name
from tapis.texts import Text, figure
from tapis.web import addresses, messages
from tapis.web.blackjack.features import shoe_duel
from tapis.web.blackjack.views import controls
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action, perform, run
from tapis.web.features import fetch_part, load_feature
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

_PROGRESS = Text("{shoe} : manche {n} sur {all}", "{shoe}: round {n} of {all}")
_RETRY_PROGRESS = Text(
    "Essai n° {number} : manche {n} sur {all}", "Try {number}: round {n} of {all}"
)
_REPLAYING = Text("Main rejouée : le score ne change pas.", "A replay: the score stays as it is.")
_NAME = Text("{shoe} · {table}", "{shoe} · {table}")
_RETRY_NAME = Text("{shoe} · {table} · essai n° {number}", "{shoe} · {table} · try {number}")
_RETRY = Text(
    "Essai n° {number} : vous aviez déjà vu ces cartes.", "Try {number}: you had seen these cards."
)
_FAULTLESS = Text("Sans faute ! Le reste n'est que chance.", "Faultless! The rest is only luck.")
_MISTAKE = Text(
    "Il fallait {charted}, et non {made} : {cost:.0%} de la mise.",
    "Better to {charted} than to {made}: {cost:.0%} of the bet.",
)
_SLIGHT_MISTAKE = Text(
    "Il fallait {charted}, et non {made} : moins de 1 % de la mise.",
    "Better to {charted} than to {made}: under 1% of the bet.",
)
_REPLAY = Text("Rejouer : {hand}", "Replay: {hand}")
_DRILL, _LEAVE = Text("M'exercer", "Drill them"), Text("À ma table", "To my table")
_HISTORY_SHOWN = 30

_worker = SlicedWork()


async def mount(session: ShoeSession) -> None:
    await fetch_part("blackjack-shoe")
    find(".stage").after(find("#shoe-result"))
    on_action("shoe-again", partial(_try_again, session), destroys=True)
    on_action("shoe-next", partial(_next, session), destroys=True)
    shoe_duel.bind(session)
    listen(find("[data-action=again]"), "click", partial(_guard, session))
    listen(find("#shoe-mistakes"), "click", partial(_replay, session))
    session.watchers.append(partial(_draw, session))
    session.refresh()


def _guard(session: ShoeSession, event: Event) -> None:
    if session.is_last_round:
        is_second_tap(event)  # The result's buttons come under the finger.


def _try_again(session: ShoeSession) -> None:
    session.try_again()
    controls.focus_next(session.scene)


def _next(session: ShoeSession) -> None:
    if session.is_too_soon:
        return
    if session.report and session.report.mistakes:
        perform("drill")
    else:
        session.leave()
        controls.focus_next(session.scene)


async def _replay(session: ShoeSession, event: Event) -> None:
    button = event.target.closest("[data-mistake]")
    if button and session.report and not is_second_tap(event):
        mistake = session.report.mistakes[int(button.dataset.mistake)]
        await load_feature("tapis.web.blackjack.features.coach", session)
        session.replay_mistake(mistake)
        controls.focus_next(session.scene)


def _draw(session: ShoeSession) -> None:
    attempt, report, result = session.attempt, session.report, view("#shoe-result")
    was_hidden = result.marks.get("hidden", "") is not None
    view("main").mark("data-ended", report is not None)
    result.mark("hidden", report is None)
    result.mark("data-right", report and report.score.right)
    result.mark("data-asked", report and report.score.asked)
    shoe_duel.draw_rival(session.rivalry)
    if attempt and report:
        _draw_result(session, attempt, report)
        if was_hidden:
            find("#shoe-score").focus()
    elif attempt:
        _draw_progress(session, attempt)
        if session.scene.phase is Phase.OVER or session.is_last_round:
            run(lambda: _worker.do(session.judge()))


def _draw_progress(session: ShoeSession, attempt: Attempt) -> None:
    shoe = shoe_name(attempt, session.visit.today)
    text = _PROGRESS if attempt.number == 1 else _RETRY_PROGRESS
    progress = text(shoe=shoe, number=attempt.number, n=len(attempt.rounds), all=ROUNDS)
    view("#shoe-progress").write(progress if session.practice_kind == "shoe" else _REPLAYING())


def _draw_result(session: ShoeSession, attempt: Attempt, report: Report) -> None:
    shoe, score = shoe_name(attempt, session.visit.today), score_name(report.score)()
    view("#shoe-name").write(_NAME(shoe=shoe, table=table_name(attempt.rules)))
    view("#shoe-score").write(score)
    view("#shoe-retry").write(_RETRY(number=attempt.number) if attempt.number > 1 else "")
    view("#shoe-verdict").write("" if report.mistakes else _FAULTLESS())
    parts = {
        "cost": -report.score.cost,
        "luck": report.luck,
        "edge": report.edge,
        "net": report.net,
    }
    for name, stakes in parts.items():
        view(f"#shoe-{name}").write(figure(stakes, "+.2f") if stakes else 0)
    _draw_mistakes(report)
    _draw_history(session)
    view("[data-action=shoe-next]").write(_DRILL() if report.mistakes else _LEAVE())
    view("#message").mark("data-net", None)
    verdict, outcome = shoe_duel.draw_result(session.rivalry)
    messages.say(verdict or score, score if verdict else "", outcome)


def _draw_mistakes(report: Report) -> None:
    view("#shoe-trained").mark("hidden", not report.mistakes)
    items = view("#shoe-mistakes").fill("shoe-mistake", len(report.mistakes))
    for number, (item, mistake) in enumerate(zip(items, report.mistakes, strict=True)):
        hand = situation_name(mistake.situation)()
        text = _MISTAKE if mistake.cost >= 0.01 else _SLIGHT_MISTAKE
        item.part("b").write(hand)
        item.part("span").write(
            text(charted=VERBS[mistake.charted], made=VERBS[mistake.made], cost=mistake.cost)
        )
        item.part("button").mark("data-mistake", number)
        item.part("button").mark("aria-label", _REPLAY(hand=hand))


def _draw_history(session: ShoeSession) -> None:
    scored = [(each, score) for each in history(session.visit.storage) if (score := each.score)]
    items = view("#shoe-history").fill("shoe-past", min(len(scored), _HISTORY_SHOWN))
    for item, (attempt, score) in zip(items, scored, strict=False):
        text = _NAME if attempt.number == 1 else _RETRY_NAME
        shoe = shoe_name(attempt, session.visit.today)
        name = text(shoe=shoe, table=table_name(attempt.rules), number=attempt.number)
        item.part("a").write(name)
        item.part("a").mark("href", addresses.address(write_shoe(attempt.text, attempt.rules)))
        item.part("b").write(f"{score.right}/{score.asked}")
