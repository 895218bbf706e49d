"""What the chart, the statistics and the drill may have to work out first, with a progress bar."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from tapis.blackjack.odds import Work
from tapis.blackjack.odds.chart import Chart, compute_chart, preset_chart, read_chart
from tapis.blackjack.review import INSURANCE, Review, Situation
from tapis.blackjack.rules import Rules, label
from tapis.blackjack.stored import Stored
from tapis.texts import Text
from tapis.web import shell
from tapis.web.blackjack.features.sliced_work import SlicedWork
from tapis.web.dom import find_all
from tapis.web.events import listen
from tapis.web.features import fetch_part
from tapis.web.storage import Slot
from tapis.web.view import View, view

T = TypeVar("T")

ACE = Text("As", "Ace")
ROWS = {
    "total": Text("{n}", "{n}"),
    "hard": Text("{n} dur", "Hard {n}"),
    "soft": Text("{n} souple", "Soft {n}"),
    "pair": Text("Paire de {n}", "Pair of {n}s"),
    "pair 1": Text("Paire d'as", "Pair of aces"),
    INSURANCE: Text("Assurance", "Insurance"),
}
AGAINST = Text("{hand} contre {up}", "{hand} against {up}")

worker = SlicedWork()


def situation_name(situation: Situation) -> str:
    kind, _, number = situation.row.partition(" ")
    hand = ROWS.get(situation.row, ROWS[kind])(n=number)
    return AGAINST(hand=hand, up=ACE().lower() if situation.up == 1 else situation.up)


def close_dialogs() -> None:
    for dialog in find_all("dialog[open]"):
        dialog.close()


async def open_panel(selector: str) -> View:
    """Open a dialog with its figures hidden: `data-ready` will show them."""
    await fetch_part("blackjack-learning")
    close_dialogs()
    dialog = _bound(selector)
    dialog.mark("data-ready", None)
    shell.open_dialog(selector)
    return dialog


async def chart_for(rules: Rules | None, bar: View) -> Chart:
    slot = Slot(f"blackjack.chart.{label(rules)}", 1, partial(read_chart, rules), Chart._asdict)
    chart = preset_chart(rules) or slot.load()
    if chart is None:
        chart = await _with_progress(bar, partial(compute_chart, rules))
        slot.save(chart)
    return chart


async def review_of(rules: Rules | None, stored: Stored, bar: View) -> Review:
    review = Review(rules)
    await _with_progress(bar, partial(review.read, stored.journal.load() or []))
    if journal := stored.journal.load():
        stored.journal.save(review.annotate(journal))
    return review


async def _with_progress(bar: View, start: Callable[[Callable[[float], object]], Work[T]]) -> T:
    bar.mark("value", 0)
    return await worker.do(start(lambda done: bar.mark("value", round(done, 2))))


@cache
def _bound(selector: str) -> View:
    """A dialog that is closed before it is ready stops its work."""
    dialog = view(selector).element
    listen(
        dialog, "close", lambda _: None if dialog.matches("[open], [data-ready]") else worker.drop()
    )
    return view(selector)
