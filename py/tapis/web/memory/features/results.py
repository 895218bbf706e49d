"""The best results by size, and the chart of recent games."""

from tapis.memory.records import Records
from tapis.memory.session import MemorySession
from tapis.texts import Text
from tapis.web.memory.views.narration import duration
from tapis.web.view import view

BAR = Text(
    "{pairs:paire|paires} : {moves:coup|coups}, contre {perfect} pour une mémoire parfaite",
    "{pairs:pair|pairs}: {moves:move|moves}, against {perfect} for a perfect memory",
)


def mount(session: MemorySession) -> None:
    session.watchers.append(lambda: _draw(session.stored.records.load()))


def _draw(records: Records | None) -> None:
    view("#no-results").mark("hidden", records is not None)
    view("#results").mark("hidden", records is None)
    best, recent, _ = records or Records()

    for row, score in zip(view("#best tbody").fill("best-row", len(best)), best, strict=True):
        values = (score.pairs, score.moves, duration(score.seconds))
        for column, value in enumerate(values, start=1):
            row.part(f":nth-child({column})").write(value)
    tallest = max((max(score.moves, score.perfect) for score in recent), default=1)
    for bar, score in zip(view("#recent").fill("bar", len(recent)), recent, strict=True):
        bar.mark("style", f"--moves: {score.moves / tallest}; --perfect: {score.perfect / tallest}")
        bar.mark("title", BAR(**score._asdict()))
        bar.part("span").write(BAR(**score._asdict()))
