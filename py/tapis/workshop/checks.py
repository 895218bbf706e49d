"""From a step's code to its verdict. The code runs in the sandbox; the judging is done here."""

from collections.abc import Awaitable, Callable

from tapis.texts import Text
from tapis.workshop import blackjack_checks, blackjack_player, memory_checks, memory_player
from tapis.workshop.remote import Remote, Stopped
from tapis.workshop.steps import VARIABLES, Step, stand_ins
from tapis.workshop.verdicts import Failed, Verdict, raised, stopped

Fetch = Callable[[str], Awaitable[bytes]]  # Gives a file of the site.

PASSED = Text("Réussi ! Les {n} essais sont justes.", "Passed! All {n} trials are right.")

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


async def check(
    step: Step,
    code: str,
    remote: Remote,
    fetch: Fetch,
    report: Callable[[float], None] = lambda done: None,
) -> Verdict:
    """The other steps' functions are ours here, so a fault in one step fails that step alone."""
    ours = [] if step.is_challenge else stand_ins(step.course, but=step)
    variables = {} if step.is_challenge else VARIABLES[step.course]
    try:
        for error in await remote.load([*ours, (step.id, code)], variables, seed="checks"):
            return raised(error)
        if step.id == "memory-player":
            return await memory_player.score(remote, report)
        if step.id == "blackjack-player":
            return await blackjack_player.score(remote, await fetch(blackjack_player.STAYS))
        return Verdict("pass", PASSED.filled(n=await _CHECKS[step.id](remote)))
    except Failed as failure:
        return failure.verdict
    except Stopped as stop:
        return stopped(stop.cause)
