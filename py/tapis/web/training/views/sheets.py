"""The two sheets around an exercise: its lesson before, its result after."""

from functools import partial

from tapis.blackjack.odds import Work
from tapis.blackjack.rules import Rules
from tapis.blackjack.training import counting, wording
from tapis.blackjack.training.session import CHART, PATH, TrainingSession
from tapis.texts import Text
from tapis.web import pictures
from tapis.web.dom import find, write_form
from tapis.web.events import listen, on_action, run
from tapis.web.sliced_work import SlicedWork
from tapis.web.training.views import names, whole_shoe
from tapis.web.view import view

_PERFECT = Text("Sans faute, en {seconds} s !", "Faultless, in {seconds} s!")
_PASSED = Text("Réussi, en {seconds} s.", "Passed, in {seconds} s.")
_NOT_YET = Text("Ça vient : chaque série compte.", "Getting there: every set helps.")
_RECORD = Text("Nouveau record. {praise}", "A new best. {praise}")
_NEXT, _END = Text("Suite : {name}", "Next: {name}"), Text("Terminer", "Finish")
_SCORE = Text("{right} sur {asked}. {praise}", "{right} out of {asked}. {praise}")

_worker = SlicedWork()


def bind(session: TrainingSession) -> None:
    on_action("start", partial(_start, session), destroys=True)
    on_action("next", partial(_next, session), destroys=True)
    listen(find("#speeds"), "change", lambda event: session.choose_speed(event.target.value))


async def _start(session: TrainingSession) -> None:
    if session.exercise == "table":
        await whole_shoe.start(session)
    else:
        session.start()


def _next(session: TrainingSession) -> None:
    if exercise := session.next_in_plan:
        session.open(exercise)
    else:
        session.leave()


def draw_lesson(session: TrainingSession) -> str:
    exercise = session.exercise
    view("#lesson-title").write(names.NAMES[exercise]())
    shown = "pause" if session.is_paused else exercise
    for each in (*PATH, "pause"):
        view(f"[data-lesson={each}]").mark("hidden", each != shown)
    view("#speeds").mark("hidden", exercise not in ("running", "table"))
    view("#lesson [data-action=start]").mark("hidden", session.is_paused)
    for action in ("new-shoe", "resume"):
        view(f"#lesson .buttons [data-action={action}]").mark("hidden", not session.is_paused)
    if exercise == "table":
        whole_shoe.draw_lesson(session)
    for court in ("images/24.png", "images/51.png", "images/39.png"):
        view(f".tags [src='{court}']").mark("srcset", pictures.in_language(court))
    write_form(find("#speeds"), {"speed": session.results.speed})
    view("#lesson-table").mark("hidden", exercise not in ("true", "departures", "table"))
    view("#lesson-table").write(wording.rules_in_full(session.casino)())
    names.draw_scores(view("#lesson-scores"), session.scores(exercise))
    if exercise == "departures":
        run(lambda: _worker.do(_list_departures(session.casino)))
    return names.NAMES[exercise]()


def _list_departures(rules: Rules) -> Work[None]:
    """Each line appears once the engine has it."""
    lines, count = view("#departures"), 0
    lines.mark("aria-busy", "true")
    for cell in counting.valuable_cells(rules):
        indices = yield from counting.departure(rules, cell)
        if indices.counts:
            count += 1
            for each, is_exact in ((lines, False), (view("#exact-departures"), True)):
                line = each.fill("fact", count)[-1]
                line.part("dt").write(wording.situation_name(cell)())
                line.part("dd").write(wording.count_rule(indices, is_exact)())
    lines.mark("aria-busy", None)


def draw_result(session: TrainingSession) -> str:
    result, following = session.result, session.next_in_plan
    assert result and session.run
    praise = _PERFECT if result.right == result.asked else _PASSED if result.passed else _NOT_YET
    words = praise(seconds=result.seconds)
    words = _RECORD(praise=words) if session.is_record else words
    view("#result-title").write(names.NAMES[session.exercise]())
    view("#score").mark("style", f"--share: {result.right / result.asked:.2f}")
    view("#score b").write(result.right)
    view("#score span").write(f"/{result.asked}")
    view("#praise").write(words)
    names.draw_scores(view("#result-scores"), session.scores(session.exercise))

    whole_shoe.draw_report(session)
    has_rules = session.exercise in (*CHART, "values", "departures")
    rules = [*dict.fromkeys(each.lines[-1]() for each in session.run.corrections if has_rules)]
    view("#to-keep-title").mark("hidden", not rules)
    for line, rule in zip(view("#to-keep").fill("line", len(rules)), rules, strict=True):
        line.write(rule)
    view("[data-action=next]").write(_NEXT(name=names.NAMES[following]) if following else _END())
    return _SCORE(right=result.right, asked=result.asked, praise=words)
