"""The best results by size, and the chart of recent games."""

from tapis.memory.records import Records
from tapis.memory.session import Session
from tapis.texts import Text
from tapis.web.events import on_action
from tapis.web.memory.table.clock import duration
from tapis.web.view import view

BAR = Text(
    "{pairs:paire|paires} : {moves:coup|coups}, contre {perfect} pour une mémoire parfaite",
    "{pairs:pair|pairs}: {moves:move|moves}, against {perfect} for a perfect memory",
)
ERASE = Text("Effacer mes résultats", "Erase my results")
UNDO = Text("Annuler l'effacement", "Undo the erasing")

_erased: list[Records] = []  # Kept until the page closes, in case it was a slip of the finger.


def mount(session: Session) -> None:
    on_action("erase", lambda: _erase_or_undo(session), destroys=True)
    session.watchers.append(lambda: _draw(session.stored.records.load()))


def _draw(records: Records | None) -> None:
    view("#no-results").mark("hidden", records is not None)
    view("#results").mark("hidden", records is None)
    button = view("[data-action=erase]")
    button.mark("hidden", not (records or _erased))
    button.write(ERASE() if records else UNDO())
    best, recent = records or Records()

    for row, score in zip(view("#best tbody").fill("best-row", len(best)), best, strict=True):
        values = (score.pairs, score.moves, duration(score.seconds))
        for column, value in enumerate(values, start=1):
            row.part(f":nth-child({column})").write(value)
    tallest = max((max(score.moves, score.perfect) for score in recent), default=1)
    for bar, score in zip(view("#recent").fill("bar", len(recent)), recent, strict=True):
        bar.mark("style", f"--moves: {score.moves / tallest}; --perfect: {score.perfect / tallest}")
        bar.mark("title", BAR(**score._asdict()))
        bar.part("span").write(BAR(**score._asdict()))


def _erase_or_undo(session: Session) -> None:
    slot = session.stored.records
    if records := slot.load():
        _erased[:] = [records]
        slot.erase()
    elif _erased:
        slot.save(_erased.pop())
    session.refresh()
