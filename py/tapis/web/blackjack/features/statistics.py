"""The statistics dialog: accuracy, luck against play, mistakes, and a link to each round."""

from tapis.blackjack.journal import Journal
from tapis.blackjack.judging import keep_judgements
from tapis.blackjack.moves import Outcome
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.request import write_request
from tapis.blackjack.review import Curves, Review
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.stored import Stored
from tapis.blackjack.training.wording import situation_name
from tapis.texts import Text, figure, listed
from tapis.web import addresses
from tapis.web.blackjack.views.chips import signed
from tapis.web.dialogs import open_alone
from tapis.web.events import listen, on_action
from tapis.web.features import fetch_part
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

MISTAKES_SHOWN = 5

TALLY = Text(
    "À cette table : {win:manche gagnée|manches gagnées}, {tie:égalité|égalités}, "
    "{loss:perdue|perdues}.",
    "At this table: {win:round won|rounds won}, {tie:tied|tied}, {loss:lost|lost}.",
)
CHIPS = Text("En jetons, sur {n:manche|manches}", "In chips, over {n:round|rounds}")
POINTS = Text("En points (±1), sur {n:manche|manches}", "In points (±1), over {n:round|rounds}")
ACCURACY = Text("{share:.0%} ({right} sur {all})", "{share:.0%} ({right} of {all})")
TIMES = Text("{n:fois|fois}", "{n:time|times}")
ROUND = Text("{totals} contre {bank}", "{totals} to {bank}")
FAULTS = Text("{n:erreur|erreurs}", "{n:mistake|mistakes}")


_worker = SlicedWork()


async def mount(session: BlackjackSession) -> None:
    await fetch_part("blackjack-learning")
    dialog = view("#statistics").element
    listen(dialog, "close", lambda _: None if dialog.open else _worker.drop())
    on_action("statistics", lambda: _open(session))


async def _open(session: BlackjackSession) -> None:
    """The tally shows at once, and the rest fills in. `data-ready` says that it is all there."""
    dialog, stored = view("#statistics"), session.stored
    table, journal = stored.table.load(), stored.journal.load() or []
    view("#record").write(TALLY(**(table.tally if table else dict.fromkeys(Outcome, 0))))
    view("#no-rounds").mark("hidden", bool(journal))
    view("#figures").mark("hidden", True)
    view("#rounds").fill("played", 0)
    dialog.mark("data-ready", None)
    dialog.part("progress").mark("value", None)
    open_alone("#statistics")
    await _worker.do(_fill_in(stored, journal))
    dialog.mark("data-ready", True)


def _fill_in(stored: Stored, journal: Journal) -> Work[None]:
    def report(done: float) -> None:
        bar, tenths = view("#statistics").part("progress"), str(int(10 * done) / 10)
        if bar.marks.get("value") != tenths:
            bar.mark("value", tenths)
            _draw_figures(review)

    review = Review(stored.rules)
    yield from review.replay(journal)
    view("#no-rounds").mark("hidden", bool(review.rounds))
    if review.rounds:
        yield from review.judge(report)
        keep_judgements(review, stored)
        _draw_figures(review)
        yield from _list_rounds(review)


def _draw_figures(review: Review) -> None:
    mistakes, made = review.mistakes, review.decisions
    right = made - mistakes.total()
    view("#figures").mark("hidden", False)
    view("#accuracy").write(ACCURACY(share=right / made, right=right, all=made) if made else "–")
    view("#unit").write((CHIPS if review.rules else POINTS)(n=len(review.rounds)))
    _draw_curves(review.curves(chart_for(review.rules).edge))
    worst = mistakes.most_common(MISTAKES_SHOWN)
    view("#no-mistakes").mark("hidden", bool(worst))
    for row, (situation, n) in zip(view("#mistakes").fill("fact", len(worst)), worst, strict=True):
        row.part("dt").write(situation_name(situation)())
        row.part("dd").write(TIMES(n=n))


def _list_rounds(review: Review) -> Work[None]:
    for number, played in enumerate(reversed(review.rounds), start=1):
        yield
        round, item = played.round, view("#rounds").fill("played", number)[-1]
        totals = listed((round.total(hand.cards) for hand in round.hands), is_closed=False)
        item.part("a").mark("href", addresses.address(write_request(review.rules, round.dealt)))
        item.part("a").write(ROUND(totals=totals, bank=round.total(round.bank)))
        item.part("span").write(FAULTS(n=n) if (n := len(played.mistakes)) else "")
        item.part("b").write(signed(played.won))


def _draw_curves(curves: Curves) -> None:
    low, high = min(map(min, curves)), max(map(max, curves))
    span = high - low or 1
    for name, curve in zip(("zero", *curves._fields), ([0.0, 0.0], *curves), strict=True):
        step = 100 / (len(curve) - 1)
        points = (f"{n * step:.1f},{100 * (high - y) / span:.1f}" for n, y in enumerate(curve))
        view(f"#curves .{name}").mark("points", " ".join(points))
    view("#highest").write(figure(high, "+z,.0f"))
    view("#lowest").write(figure(low, "z,.0f"))
    actual, deserved, best = (curve[-1] for curve in curves)
    parts = {"edge": best, "play": deserved - best, "luck": actual - deserved, "all": actual}
    for name, amount in parts.items():
        view(f"#part-{name}").write(figure(amount, "+z,.1f"))
