"""From a step's code to its verdict. The code runs in the sandbox; the judging is done here."""

from collections.abc import Awaitable, Callable, Collection, Iterable

from tapis.texts import Text
from tapis.workshop.checking import (
    blackjack_checks,
    blackjack_player,
    exercise_checks,
    memory_checks,
    memory_player,
)
from tapis.workshop.program import Codes, Game, helpers, stand_ins
from tapis.workshop.running.remote import Call, Loading, Remote, Stopped, Trial
from tapis.workshop.running.verdicts import Failed, Verdict, raised, stopped
from tapis.workshop.statements import statements
from tapis.workshop.steps import STEPS, VARIABLES, Step, defined_functions, game_functions, lessons

Fetch = Callable[[str], Awaitable[bytes]]  # Gives a file of the site.

PASSED = Text(
    "Réussi ! {n:essai juste|essais justes} sur {n}.", "Passed! {n:trial|trials} right out of {n}."
)
NOT_TOGETHER = Text(
    "Chacune de vos étapes marche seule, mais pas le jeu qu'elles font ensemble : "
    "« {title} » y échoue. Une fonction compte peut-être sur plus que ne promet l'énoncé d'une "
    "autre, ou deux étapes se servent du même nom.",
    "Each of your steps works alone, but the game that they make together does not: “{title}” "
    "fails. One function may count on more than another's statement promises, or two steps may "
    "use the same name.",
)
OUT_OF_REACH = Text(
    "{name} est écrite dans l'étape « {title} », mais Python n'arrive pas à lire celle-ci : "
    "corrigez-la d'abord.",
    "{name} is written in the step “{title}”, but Python cannot read that step: mend it first.",
)

_CHECKS: dict[str, Callable[[Remote], Awaitable[int]]] = {
    "memory-deck": memory_checks.deck,
    "memory-shuffle": memory_checks.shuffle,
    "memory-turn": memory_checks.turn,
    "memory-compare": memory_checks.compare,
    "memory-count": memory_checks.count,
    "memory-restart": memory_checks.restart,
    "blackjack-value": blackjack_checks.card_value,
    "blackjack-total": blackjack_checks.hand_total,
    "blackjack-hit": blackjack_checks.hit,
    "blackjack-stand": blackjack_checks.stand,
    "blackjack-winner": blackjack_checks.winner,
}
# What « Pas à pas » shows of a step that passes.
_EXAMPLES = {
    "memory-deck": [Call("creer_motifs", [3])],
    "memory-shuffle": [Call("melanger", [[1, 1, 2, 2, 3, 3]])],
    "memory-turn": [Call("retourner", [2], VARIABLES["memory"])],
    "memory-compare": [Call("comparer", [], memory_checks.A_PAIR_TURNED)],
    "memory-count": [Call("compter_paire", [], memory_checks.A_PAIR_GONE), Call("partie_finie")],
    "memory-restart": [Call("nouvelle_partie", [3], memory_checks.A_PAIR_GONE)],
    "blackjack-value": [Call("valeur", [20])],
    "blackjack-total": [Call("total", [[20, 12, 1]])],
    "blackjack-hit": [Call("carte", [], VARIABLES["blackjack"])],
    "blackjack-stand": [Call("reste", [], {**VARIABLES["blackjack"], "main_joueur": [23, 2]})],
    "blackjack-winner": [Call("gagnant", [19, 18])],
    "blackjack-player": [Call("veut_une_carte", [14, 10])],
}


async def check(
    step: Step,
    codes: Codes,
    remote: Remote,
    fetch: Fetch,
    report: Callable[[float], None] = lambda done: None,
    passed: Collection[str] = (),
    steps: Iterable[Step] = STEPS.values(),
) -> Verdict:
    """The other steps' functions are ours here, so a fault in one step fails that step alone.

    But the last step of a game to pass must also pass with those that have `passed`, all together.
    """
    try:
        verdict = await _alone(step, codes, remote, fetch, report, [*steps])
        if step.is_lesson and {each.id for each in lessons(step.course)} <= {*passed, step.id}:
            await _together(step.course, codes, remote)
    except Failed as failure:
        verdict = failure.verdict
    except Stopped as stop:
        verdict = stopped(stop.cause)
    verdict.codes, verdict.trial = dict(codes), verdict.trial or remote.trial(verdict.call)
    if verdict.error and verdict.error.kind == "NameError":
        verdict.notes = _out_of_reach(verdict.error.message, codes) or verdict.notes
    return verdict


async def _alone(
    step: Step,
    codes: Codes,
    remote: Remote,
    fetch: Fetch,
    report: Callable[[float], None],
    steps: list[Step],
) -> Verdict:
    sources = [*stand_ins(step), *helpers(step, codes, steps), (step.id, codes[step.id])]
    variables = VARIABLES[step.course] if step.is_lesson else {}
    functions = game_functions(step.course) if step.is_lesson else step.functions
    if error := await remote.load(Loading(sources, variables, "checks", functions)):
        raise Failed(raised(error))
    if step.id == "memory-player":
        return await memory_player.score(remote, report)
    if step.id == "blackjack-player":
        standing = await fetch(blackjack_player.STANDING_RESULTS)
        verdict = await blackjack_player.score(remote, standing)
    elif step.examples:
        count = await exercise_checks.examples(remote, step.examples)
        verdict = Verdict("pass", PASSED.filled(n=count))
    else:
        verdict = Verdict("pass", PASSED.filled(n=await _CHECKS[step.id](remote)))
    verdict.trial = Trial(remote.loading, [], _EXAMPLES.get(step.id) or [step.examples[0].call])
    return verdict


async def _together(course: str, codes: Codes, remote: Remote) -> None:
    error = await remote.load(Loading(Game(course, codes).sources, VARIABLES[course], "checks"))
    for step in lessons(course):
        try:
            if error and error.step == step.id:
                raise Failed(raised(error))
            if not error:
                await _CHECKS[step.id](remote)
        except Failed as failure:
            failure.verdict.notes.insert(0, NOT_TOGETHER.filled(title=step.title))
            raise


def _out_of_reach(message: str, codes: Codes) -> list[Text]:
    return [
        OUT_OF_REACH.filled(name=name, title=STEPS[id].title)
        for id, code in codes.items()
        for name in defined_functions(code)
        if f"'{name}'" in message and id in STEPS and statements(code) is None
    ][:1]
