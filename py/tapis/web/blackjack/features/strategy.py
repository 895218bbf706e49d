"""The strategy chart and the house edge, with the hand in play marked."""

from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import position_in
from tapis.blackjack.odds.chart import COLUMNS, Chart
from tapis.blackjack.review import Situation, situation_of
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import Session
from tapis.texts import Text
from tapis.web.blackjack.features import learning
from tapis.web.events import on_action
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
CELLS = {
    "H": Text("C", "H"),
    "S": Text("R", "S"),
    "P": Text("P", "P"),
    "Dh": Text("Dc", "Dh"),
    "Ds": Text("Dr", "Ds"),
    "Rh": Text("Ac", "Xh"),
    "Rs": Text("Ar", "Xs"),
}


def mount(session: Session) -> None:
    on_action("strategy", lambda: _open(session))


async def _open(session: Session) -> None:
    dialog = await learning.open_panel("#strategy")
    rules, round = session.table.rules, session.scene.round
    chart = await learning.chart_for(rules, dialog.part("progress"))
    current = None
    if round and session.scene.phase is Phase.PLAYER:
        current = situation_of(position_in(round, session.table.unseen_at_deal))
    edge = (SMALL_EDGE if rules else LARGE_EDGE)(n=abs(chart.edge))
    view("#edge").write((BANK_WINS if chart.edge < 0 else PLAYER_WINS)(edge=edge))
    view("#your-hand").write(
        YOUR_HAND(situation=learning.situation_name(current)) if current else ""
    )
    dialog.mark("data-rules", "casino" if rules else "classic")
    await learning.worker.do(_draw(chart, current, dialog))
    dialog.mark("data-ready", True)
    if cell := dialog.element.querySelector("[aria-current]"):
        cell.scrollIntoView(block="nearest")


def _draw(chart: Chart, current: Situation | None, dialog: View) -> Work[None]:
    for kind in ("total", "hard", "soft", "pair"):
        names = [name for name in chart.rows if name.startswith(kind)]
        table = dialog.part(f"table[data-kind={kind}]")
        table.mark("hidden", not names)
        for row, name in zip(table.part("tbody").fill("chart-row", len(names)), names, strict=True):
            head, *cells = (row.part(f":nth-child({n + 1})") for n in range(len(COLUMNS) + 1))
            head.write(_heading(kind, int(name.split()[1])))
            for cell, up, code in zip(cells, COLUMNS, chart.rows[name], strict=True):
                cell.write(CELLS[code]())
                cell.mark("data-move", code[0])
                cell.mark("aria-current", "true" if (name, up) == current else None)
            yield


def _heading(kind: str, number: int) -> str:
    card = "A" if number == 1 else number
    return f"{card}·{card}" if kind == "pair" else str(number)
