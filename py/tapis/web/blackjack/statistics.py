"""The statistics dialog: accuracy, luck against play, mistakes, and a link to each round."""

from tapis.blackjack.moves import Outcome
from tapis.blackjack.odds import Work
from tapis.blackjack.request import write_request
from tapis.blackjack.review import Curves, Review
from tapis.texts import Text, figure
from tapis.web import shell
from tapis.web.blackjack import learning
from tapis.web.blackjack.board import signed
from tapis.web.blackjack.page import BlackjackPage
from tapis.web.dom import clone, fill, find, mark, write

MISTAKES_SHOWN = 5

TALLY = Text(
    "À cette table : {win:manche gagnée|manches gagnées}, {tie:égalité|égalités}, "
    "{loss:perdue|perdues}.",
    "At this table: {win:round|rounds} won, {tie} tied, {loss} lost.",
)
CHIPS = Text("En jetons, sur {n:manche|manches}", "In chips, over {n:round|rounds}")
POINTS = Text("En points (±1), sur {n:manche|manches}", "In points (±1), over {n:round|rounds}")
ACCURACY = Text("{share:.0%} ({right} sur {all})", "{share:.0%} ({right} of {all})")
TIMES = Text("{n:fois|fois}", "{n:time|times}")
ROUND = Text("{totals} contre {bank}", "{totals} to {bank}")
FAULTS = Text("{n:erreur|erreurs}", "{n:mistake|mistakes}")


async def open_statistics(page: BlackjackPage) -> None:
    dialog = await learning.open_panel("#statistics")
    rules, stored, bar = page.table.rules, page.stored, find("progress", dialog)
    review = await learning.review_of(rules, stored, bar)
    table = stored.table.load()
    write(find("#record"), TALLY(**(table.tally if table else dict.fromkeys(Outcome, 0))))
    mark(find("#no-rounds"), "hidden", bool(review.rounds))
    mark(find("#figures"), "hidden", not review.rounds)
    if review.rounds:
        chart = await learning.chart_for(rules, bar)
        await learning.worker.do(_draw(review, chart.edge))
    mark(dialog, "data-ready", True)


def _draw(review: Review, edge: float) -> Work[None]:
    mistakes, made = review.mistakes, review.decisions
    right = made - mistakes.total()
    write(find("#accuracy"), ACCURACY(share=right / made, right=right, all=made) if made else "–")
    write(find("#unit"), (CHIPS if review.rules else POINTS)(n=len(review.rounds)))
    yield
    _draw_curves(review.curves(edge))
    worst = mistakes.most_common(MISTAKES_SHOWN)
    mark(find("#no-mistakes"), "hidden", bool(worst))
    for row, (situation, n) in zip(fill(find("#mistakes"), "fact", len(worst)), worst, strict=True):
        write(row.firstElementChild, learning.situation_name(situation))
        write(row.lastElementChild, TIMES(n=n))

    rounds = find("#rounds")
    rounds.replaceChildren()
    for played in reversed(review.rounds):
        yield
        round, item = played.round, clone("played")
        link, faults, won = item.children
        totals = ", ".join(str(round.total(hand.cards)) for hand in round.hands)
        link.href = shell.address(write_request(review.rules, round.dealt))
        write(link, ROUND(totals=totals, bank=round.total(round.bank)))
        write(faults, FAULTS(n=n) if (n := sum(map(bool, played.costs))) else "")
        write(won, signed(played.won))
        rounds.append(item)


def _draw_curves(curves: Curves) -> None:
    low, high = min(map(min, curves)), max(map(max, curves))
    span = high - low or 1
    for name, curve in zip(("zero", *curves._fields), ([0.0, 0.0], *curves), strict=True):
        step = 100 / (len(curve) - 1)
        points = (f"{n * step:.1f},{100 * (high - y) / span:.1f}" for n, y in enumerate(curve))
        mark(find(f"#curves .{name}"), "points", " ".join(points))
    write(find("#highest"), figure(high, "+z,.0f"))
    write(find("#lowest"), figure(low, "z,.0f"))
    actual, deserved, best = (curve[-1] for curve in curves)
    parts = {"edge": best, "play": deserved - best, "luck": actual - deserved, "all": actual}
    for name, amount in parts.items():
        write(find(f"#part-{name}"), figure(amount, "+z,.1f"))
