"""The coach's panel, and the best move on its button."""

from functools import partial

from tapis.blackjack.moves import Move
from tapis.blackjack.odds.advice import Advice
from tapis.blackjack.odds.bank import BLACKJACK, BUST
from tapis.blackjack.odds.verdict import Verdict
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.training.coaching import Coach, verdict_sentence
from tapis.blackjack.training.wording import VERBS
from tapis.texts import Text, figure
from tapis.web.blackjack.views.controls import button
from tapis.web.dom import find
from tapis.web.events import on_action, run
from tapis.web.features import fetch_part
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

ESTIMATE = Text("≈ {result:+.2f} estimé", "≈ {result:+.2f} estimate")
ENDS = {BLACKJACK: Text("BJ", "BJ"), BUST: Text("saute", "bust")}
MEANING = Text(
    "Le chiffre d'un coup est son gain moyen pour une mise de 1.",
    "A move's figure is what it earns on average, for a bet of 1.",
)
LOSES = Text(
    "{result:+.3f} : vous perdez en moyenne {share:.1f} pour 100 misés.",
    "{result:+.3f}: on average you lose {share:.1f} for each 100 bet.",
)
WINS = Text(
    "{result:+.3f} : vous gagnez en moyenne {share:.1f} pour 100 misés.",
    "{result:+.3f}: on average you win {share:.1f} for each 100 bet.",
)

_worker = SlicedWork()


async def mount(session: BlackjackSession) -> None:
    await fetch_part("blackjack-coach")
    find("#controls").before(find("#coach"))
    on_action("coach", lambda: session.choose(coach=not session.options.coach))
    on_action("coach-details", _toggle_details)
    session.watchers.append(partial(_follow, Coach(session)))
    session.refresh()


def _toggle_details() -> None:
    opening = view("main").marks.get("data-figures") is None
    view("main").mark("data-figures", opening)
    view("[data-action=coach-details]").mark("aria-expanded", "true" if opening else "false")


def _follow(coach: Coach) -> None:
    if work := coach.follow(partial(_draw, coach)):
        run(lambda: _worker.do(work))
    _draw(coach)


def _draw(coach: Coach) -> None:
    advice, panel = coach.advice, view("#coach")
    view("[data-action=coach]").mark("aria-pressed", "true" if coach.is_on else "false")
    view("main").mark("data-coach", coach.is_on)
    panel.mark("hidden", not coach.is_on)
    panel.mark("data-idle", not coach.is_advising)
    panel.mark("data-answered", advice is not None)
    panel.part(".words").mark("aria-busy", "true" if coach.is_advising and not advice else None)
    view("#advice").write(coach.says()() if coach.is_on else "")
    for move in Move:
        button(move).mark("data-ev", advice.results.get(move) if advice else None)
        button(move).mark("data-best", coach.best is move)
        button(move).part("small").write(_written(advice, move) if advice else "")
    _draw_verdict(coach.verdict)
    result = advice.results[advice.best] if advice else 0
    meaning = WINS if result > 0 else LOSES if result < 0 else MEANING
    view("#meaning").write(meaning(result=result, share=100 * abs(result)))
    if advice:
        _draw_odds(advice)


def _draw_odds(advice: Advice) -> None:
    view("#bust").mark("hidden", Move.HIT not in advice.results)
    view("#bust b").write(figure(advice.bust, ".0%"))
    bars = view("#ends").fill("fact", len(advice.bank))
    for bar, (total, chance) in zip(bars, advice.bank.items(), strict=True):
        bar.mark("style", f"--height: {chance / max(advice.bank.values()):.3f}")
        bar.mark("data-bust", total == BUST)
        bar.part("dt").write(ENDS[total]() if total in ENDS else total)
        bar.part("dd").write(figure(100 * chance, ".0f"))


def _draw_verdict(verdict: Verdict | None) -> None:
    line, recap = view("#verdict"), view("#recap")
    recap.mark("hidden", verdict is None)
    line.write(verdict_sentence(verdict)() if verdict else "")
    if verdict:
        line.mark("data-right", not verdict.cost)
        tiles = recap.part("dl").fill("fact", len(verdict.advice.results))
        for tile, move in zip(tiles, verdict.advice.results, strict=True):
            made = "wrong" if verdict.cost else "right"
            tile.mark("data-made", made if move is verdict.made else None)
            tile.part("dt").write(VERBS[move]())
            tile.part("dd").write(_written(verdict.advice, move))


def _written(advice: Advice, move: Move) -> str:
    if move not in advice.results:
        return ""
    if move is Move.SPLIT and advice.estimated:
        return ESTIMATE(result=advice.results[move])
    return figure(advice.results[move], "+z.3f")
