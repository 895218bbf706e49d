"""A teacher's exercise: what its calls should give, and whether a pupil's code gives that."""

import ast
import math
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.workshop.assignments import CALL, LONGEST_CALL, MOST_EXAMPLES
from tapis.workshop.checking import cases
from tapis.workshop.running.remote import Loading, Outcome, Remote, Stopped, same
from tapis.workshop.running.verdicts import Failed, Verdict, raised, stopped, try_calls
from tapis.workshop.steps import Example

REPEATS = 12  # With other seeds, and every other time in the opposite order.
_NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)*(?:e[+-][0-9]+)?)")

SHOULD_RETURN = Text("il faut rendre {expected}", "it should return {expected}")
SHOULD_PRINT = Text(
    "{call} affiche {found} au lieu de {expected}.", "{call} prints {found} instead of {expected}."
)
HOW_MANY = Text(
    "Il faut de 1 à {most} appels d'exemple, un par ligne.",
    "There must be 1 to {most} example calls, one on each line.",
).filled(most=MOST_EXAMPLES)
NOT_A_CALL = Text(
    "« {line} » n'est pas un appel comme double(4), d'au plus {most} caractères.",
    "“{line}” is not a call such as double(4), of {most} characters at most.",
)
FAILS = Text("Votre solution échoue. {why}", "Your solution fails. {why}")
RAISES = Text("{title} ({kind} : {message})", "{title} ({kind}: {message})")
IN_CALL = Text("Votre solution échoue sur {call}. {why}", "Your solution fails on {call}. {why}")
NOT_REPEATABLE = Text(
    "{call} ne donne pas toujours le même résultat. Il ne doit dépendre ni du hasard, ni de "
    "l'heure, ni des appels d'avant.",
    "{call} does not always give the same result. It must not depend on chance, the time or "
    "earlier calls.",
)
NOT_A_LITERAL = Text(
    "{call} rend {found}. Un résultat doit être court, et fait de nombres, de textes, de booléens, "
    "de listes, de tuples, d'ensembles ou de dictionnaires.",
    "{call} returns {found}. A result must be short, and made of numbers, texts, booleans, lists, "
    "tuples, sets or dictionaries.",
)
NO_RESULT = Text(
    "Aucun de ces appels ne rend ni n'affiche quoi que ce soit : manque-t-il un return ?",
    "None of these calls returns or prints anything: is a return missing?",
)


async def examples(remote: Remote, expected: Sequence[Example]) -> int:
    outcomes = await try_calls(remote, [example.call for example in expected])
    for example, outcome in zip(expected, outcomes, strict=True):
        outcome.value = literal(outcome.value)
        if not _alike(outcome.value, literal(example.result)):
            raise cases.wrong_value(outcome, SHOULD_RETURN.filled(expected=example.result))
        if example.printed and not _alike(_pieces(_printed(outcome)), _pieces(example.printed)):
            found, wanted = cases.shown(_printed(outcome)), cases.shown(example.printed)
            message = SHOULD_PRINT.filled(call=example.source, found=found, expected=wanted)
            raise cases.failure(outcome, message)
    return len(expected)


def literal(described: object) -> object:
    """The value that a short `repr` stands for. One that stands for none comes back as it is."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(str(described))
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return described


def _alike(found: object, expected: object) -> bool:
    """
    >>> _alike({1: (0.1 + 0.2,)}, {1: (0.3,)}), _alike([1], (1,)), _alike((True,), (1,))
    (True, False, False)
    """
    if isinstance(found, dict) and isinstance(expected, dict):
        return found.keys() == expected.keys() and all(_alike(found[k], expected[k]) for k in found)
    if isinstance(found, list | tuple) and isinstance(expected, list | tuple):
        fits = type(found) is type(expected) and len(found) == len(expected)
        return fits and all(map(_alike, found, expected))
    if isinstance(found, set) and isinstance(expected, set):
        matched = all(any(_alike(each, other) for other in expected) for each in found)
        covered = all(any(_alike(each, other) for each in found) for other in expected)
        return len(found) == len(expected) and matched and covered
    if {type(found), type(expected)} in ({float}, {int, float}):
        with suppress(OverflowError):
            return math.isclose(cast(float, found), cast(float, expected), abs_tol=1e-12)
    return same(found, expected)


def _pieces(printed: str) -> list[object]:
    """Its texts, and its numbers as values. A number with a format of its own stays a text.

    >>> _pieces("0.5 + 1 = 1.50 à 08h")
    ['', 0.5, ' + ', 1, ' = ', '1.50', ' à ', '08', 'h']
    """
    pieces: list[object] = [*_NUMBER.split(printed)]
    pieces[1::2] = [literal(n) if repr(literal(n)) == n else n for n in pieces[1::2]]
    return pieces


def _printed(outcome: Outcome) -> str:
    return "\n".join(line.rstrip() for line in outcome.printed.rstrip().split("\n"))


async def expected_results(remote: Remote, solution: str, calls: str) -> tuple[Example, ...]:
    """What a teacher's solution gives. One that fails, or varies, is refused."""
    lines = [line.strip().removeprefix(">>>").strip() for line in calls.split("\n")]
    asked = [Example(line, "") for line in dict.fromkeys(lines) if line and line[0] != "#"]
    if not 0 < len(asked) <= MOST_EXAMPLES:
        raise Refusal(HOW_MANY)
    for example in asked:
        if len(example.source) > LONGEST_CALL or not CALL.fullmatch(example.source):
            raise Refusal(NOT_A_CALL.filled(line=example.source[:40], most=LONGEST_CALL))
    found: dict[str, Example] = {}
    try:
        for repeat in range(REPEATS):
            names = [example.call.name for example in asked]
            if error := await remote.load(
                Loading([("solution", solution)], {}, f"{repeat}", names)
            ):
                raise Failed(raised(error))
            order = asked[:: -1 if repeat % 2 else 1]
            for outcome in await try_calls(remote, [example.call for example in order]):
                example = _example(outcome)
                if found.setdefault(example.source, example) != example:
                    raise Refusal(NOT_REPEATABLE.filled(call=example.source))
    except Failed as failure:
        raise Refusal(_why(failure.verdict)) from failure
    except Stopped as stop:
        raise Refusal(_why(stopped(stop.cause))) from stop
    if all(each.result == "None" and not each.printed for each in found.values()):
        raise Refusal(NO_RESULT)
    return tuple(found.values())


def _example(outcome: Outcome) -> Example:
    value = literal(outcome.value)
    if value is outcome.value:
        raise Refusal(NOT_A_LITERAL.filled(call=str(outcome.call), found=cases.shown(value)))
    printed = _printed(outcome) if value is None else ""
    return Example(outcome.call.source, str(outcome.value), printed)


def _why(verdict: Verdict) -> Text:
    why, error = verdict.message, verdict.error
    if error and verdict.result == "error":
        why = RAISES.filled(title=why, kind=error.kind, message=error.message)
    return (IN_CALL if verdict.call else FAILS).filled(call=str(verdict.call), why=why)
