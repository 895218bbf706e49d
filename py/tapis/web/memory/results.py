"""The best results by size, and the chart of recent games."""

from tapis.memory.records import Records
from tapis.texts import Text
from tapis.web.dom import fill, find, mark, write
from tapis.web.events import on_action
from tapis.web.memory import stored
from tapis.web.memory.clock import duration

BAR = Text(
    "{pairs:paire|paires} : {moves:coup|coups}, contre {perfect} pour une mémoire parfaite",
    "{pairs:pair|pairs}: {moves:move|moves}, against {perfect} for a perfect memory",
)
ERASE = Text("Effacer mes résultats", "Erase my results")
UNDO = Text("Annuler l'effacement", "Undo the erasing")

_erased: list[Records] = []  # Kept until the page closes, in case it was a slip of the finger.


def bind() -> None:
    on_action("erase", _erase_or_undo)


def draw() -> None:
    records = stored.RECORDS.load()
    mark(find("#no-results"), "hidden", records is not None)
    mark(find("#results"), "hidden", records is None)
    button = find("[data-action=erase]")
    mark(button, "hidden", not (records or _erased))
    write(button, ERASE() if records else UNDO())
    best, recent = records or Records()

    for row, score in zip(fill(find("#best tbody"), "best-row", len(best)), best, strict=True):
        values = (score.pairs, score.moves, duration(score.seconds))
        for cell, value in zip(row.children, values, strict=True):
            write(cell, value)
    tallest = max((max(score.moves, score.perfect) for score in recent), default=1)
    for bar, score in zip(fill(find("#recent"), "bar", len(recent)), recent, strict=True):
        bar.style.setProperty("--moves", score.moves / tallest)
        bar.style.setProperty("--perfect", score.perfect / tallest)
        bar.title = BAR(**score._asdict())
        write(bar.firstElementChild, bar.title)


def _erase_or_undo() -> None:
    if records := stored.RECORDS.load():
        _erased[:] = [records]
        stored.RECORDS.erase()
    elif _erased:
        stored.RECORDS.save(_erased.pop())
    draw()
