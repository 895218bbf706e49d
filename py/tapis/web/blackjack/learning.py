"""What the chart, the statistics and the drill may have to work out first, with a progress bar."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from tapis.blackjack.odds import Work
from tapis.blackjack.odds.chart import Chart, compute_chart, preset_chart, read_chart
from tapis.blackjack.review import INSURANCE, Review, Situation
from tapis.blackjack.rules import Rules, label
from tapis.texts import Text
from tapis.web import shell
from tapis.web.blackjack.slices import Worker
from tapis.web.blackjack.stored import Stored
from tapis.web.dom import Element, find, find_all, mark
from tapis.web.events import listen
from tapis.web.features import fetch_part
from tapis.web.storage import Slot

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

worker = Worker()


def situation_name(situation: Situation) -> str:
    kind, _, number = situation.row.partition(" ")
    hand = ROWS.get(situation.row, ROWS[kind])(n=number)
    return AGAINST(hand=hand, up=ACE().lower() if situation.up == 1 else situation.up)


def close_dialogs() -> None:
    for dialog in find_all("dialog[open]"):
        dialog.close()


async def open_panel(selector: str) -> Element:
    """Open a dialog with its figures hidden: `data-ready` will show them."""
    await fetch_part("blackjack-learning")
    close_dialogs()
    dialog = _bound(selector)
    mark(dialog, "data-ready", None)
    shell.open_dialog(selector)
    return dialog


async def chart_for(rules: Rules | None, bar: Element) -> Chart:
    slot = Slot(f"blackjack.chart.{label(rules)}", 1, partial(read_chart, rules), Chart._asdict)
    chart = preset_chart(rules) or slot.load()
    if chart is None:
        chart = await _with_progress(bar, partial(compute_chart, rules))
        slot.save(chart)
    return chart


async def review_of(rules: Rules | None, stored: Stored, bar: Element) -> Review:
    review = Review(rules)
    await _with_progress(bar, partial(review.read, stored.journal.load() or []))
    if journal := stored.journal.load():
        stored.journal.save(review.annotate(journal))
    return review


async def _with_progress(bar: Element, start: Callable[[Callable[[float], object]], Work[T]]) -> T:
    mark(bar, "value", 0)
    return await worker.do(start(lambda done: mark(bar, "value", round(done, 2))))


@cache
def _bound(selector: str) -> Element:
    """A dialog that is closed before it is ready stops its work."""
    dialog = find(selector)
    listen(
        dialog, "close", lambda _: None if dialog.matches("[open], [data-ready]") else worker.drop()
    )
    return dialog
