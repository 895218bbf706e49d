"""The strategy chart and the house edge of any table, for the Blackjack and the training pages."""

from collections.abc import Callable

from pyscript import document, window

from tapis.blackjack.moves import Move
from tapis.blackjack.odds.advice import Position
from tapis.blackjack.odds.chart import COLUMNS, row_of
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.review import Situation, situation_of
from tapis.blackjack.rules import Rules
from tapis.blackjack.training import wording
from tapis.blackjack.training.mastery import Level, Mastery, mastery_slot
from tapis.slots import Storage
from tapis.texts import Text
from tapis.web.chart import cell_details
from tapis.web.dialogs import open_alone
from tapis.web.dom import Element, find, find_all
from tapis.web.events import Event, listen, on_action
from tapis.web.features import fetch_part
from tapis.web.view import View, view

BANK_WINS = Text(
    "À la longue, la banque gagne. Même sans erreur, vous perdez en moyenne {edge} de vos mises.",
    "In the long run, the bank wins. Even perfect play loses, on average, {edge} of each bet.",
)
PLAYER_WINS = Text(
    "Avec ces règles, un jeu sans erreur gagne en moyenne {edge} des mises. C'est l'exception : "
    "aux règles des casinos, la banque gagne à la longue.",
    "With these rules, faultless play wins {edge} of its bets on average. That is the exception: "
    "with the rules that casinos use, the bank wins in the long run.",
)
SMALL_EDGE, LARGE_EDGE = Text("{n:.3%}", "{n:.3%}"), Text("{n:.2%}", "{n:.2%}")
YOUR_HAND = Text("Votre case, encadrée : {situation}.", "Your cell, in the frame: {situation}.")
# Translators: a cell of the chart, in one or two letters that agree with its legend. H: hit.
# S: stand. P: split. D: double. X: surrender. The small letter is the second choice.
CELLS = {
    "H": Text("C", "H"),
    "S": Text("R", "S"),
    "P": Text("P", "P"),
    "Dh": Text("Dc", "Dh"),
    "Ds": Text("Dr", "Ds"),
    "Dp": Text("Dp", "Dp"),
    "Rh": Text("Ac", "Xh"),
    "Rs": Text("Ar", "Xs"),
    "Rp": Text("Ap", "Xp"),
}
LEVELS = {
    Level.MISSED: Text("ratée", "missed"),
    Level.LEARNING: Text("en cours", "on its way"),
    Level.KNOWN: Text("sue", "known"),
}
_ARROWS = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -len(COLUMNS), "ArrowDown": len(COLUMNS)}


async def make_chart_dialog(storage: Storage, watchers: list[Callable[[], None]]) -> "ChartDialog":
    await fetch_part("blackjack-chart")
    dialog = ChartDialog(storage)
    watchers.append(dialog.draw)
    return dialog


class ChartDialog:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._dialog = storage, view("#strategy")
        self._rules: Rules | None = None
        self._position: Position | None = None
        self._chosen: Situation | None = None  # The cell whose details show.
        listen(find("#charts"), "click", lambda event: self._choose(event.target))
        listen(find("#charts"), "keydown", self._key)
        listen(find("#paint-mastery"), "change", lambda _: self.draw())
        listen(self._dialog.element, "close", lambda _: self.draw())
        on_action("print-chart", lambda: window.print())
        on_action("close-cell", self._close_details)

    def show(self, rules: Rules | None, position: Position | None = None) -> None:
        self._rules, self._position, self._chosen = rules, position, None
        cell_details.hide()
        open_alone("#strategy")
        self.draw()
        for cell in find_all("#charts [aria-current]"):
            cell.scrollIntoView(block="nearest")

    def draw(self) -> None:
        rules, dialog = self._rules, self._dialog
        view("html").mark("data-chart-open", bool(dialog.element.open))  # For the printer.
        if not dialog.element.open:
            cell_details.hide()
            return
        chart = chart_for(rules)
        edge = (SMALL_EDGE if rules else LARGE_EDGE)(n=abs(chart.edge))
        view("#chart-rules").write(wording.rules_in_full(rules)())
        view("#edge").write((BANK_WINS if chart.edge < 0 else PLAYER_WINS)(edge=edge))
        name = self._position and wording.situation_name(situation_of(self._position))
        view("#your-hand").write(YOUR_HAND(situation=name) if name else "")
        mastery = mastery_slot(rules, self._storage).load() or Mastery()
        view("#mastery-switch").mark("hidden", not mastery.boxes)
        dialog.mark("data-mastery", bool(mastery.boxes and find("#paint-mastery").checked))
        dialog.mark("data-rules", "casino" if rules else "classic")
        view("#strategy .surrender").mark("hidden", not (rules and rules.surrender))
        dialog.mark("data-edge", chart.edge)
        for kind in ("total", "hard", "soft", "pair"):
            rows = {name: cells for name, cells in chart.rows.items() if name.startswith(kind)}
            self._draw_table(dialog.part(f"table[data-kind={kind}]"), rows, mastery)
        dialog.mark("data-ready", True)

    def _draw_table(self, table: View, rows: dict[str, list[str]], mastery: Mastery) -> None:
        """Each table is one stop of the Tab key, and the arrows move within it."""
        table.mark("hidden", not rows)
        current, here = None, self._position
        if here:
            current = Situation(row_of(here.rules, here.hand, Move.SPLIT in here.moves), here.up)
        lines = table.part("tbody").fill("chart-row", len(rows))
        for line, (name, codes) in zip(lines, rows.items(), strict=True):
            head, *cells = line.fill("", 1 + len(COLUMNS))  # The template has them all.
            head.write(_heading(name))
            cells[0].mark("tabindex", 0 if line is lines[0] else -1)
            for cell, up, code in zip(cells, COLUMNS, codes, strict=True):
                situation = Situation(name, up)
                level = mastery.level(situation)
                cell.write(CELLS[code]())
                cell.mark("data-row", name)
                cell.mark("data-move", code[0])
                _mark_rarely(cell, "data-level", level in LEVELS and level)
                _mark_rarely(cell, "title", level in LEVELS and LEVELS[level]())
                _mark_rarely(cell, "aria-current", situation == current and "true")
                _mark_rarely(cell, "aria-selected", situation == self._chosen and "true")

    def _choose(self, target: Element) -> None:
        if cell := target.closest("[data-up]"):
            self._chosen = Situation(cell.dataset.row, int(cell.dataset.up))
            self.draw()
            cell_details.show(self._rules, self._chosen)
            cell.scrollIntoView(block="nearest")

    def _close_details(self) -> None:
        find("#charts [aria-selected]").focus()
        self._chosen = None
        cell_details.hide()
        self.draw()

    def _key(self, event: Event) -> None:
        if event.key in ("Enter", " "):
            self._choose(event.target)
        elif event.key in _ARROWS:
            cells = find_all("#charts [data-up]")
            place = cells.index(document.activeElement) + _ARROWS[event.key]
            if 0 <= place < len(cells):
                cells[place].focus()
        else:
            return
        event.preventDefault()


def _mark_rarely(cell: View, name: str, value: object) -> None:
    """A view's first mark always calls the page, and most of the 330 cells have none to make."""
    if value or name in cell.marks:
        cell.mark(name, value)


def _heading(row: str) -> str:
    kind, number = row.split()
    card = "A" if number == "1" else number
    return f"{card}·{card}" if kind == "pair" else number
