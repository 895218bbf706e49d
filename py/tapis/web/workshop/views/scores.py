"""A challenge's result: the player beside its rivals, and Blackjack's chart."""

from tapis.blackjack.cards import VALUES
from tapis.texts import Text, figure
from tapis.web.view import view
from tapis.workshop.checking.blackjack_player import OPTIMUM, TOTALS, Chart
from tapis.workshop.checking.memory_player import COMPUTERS, PERFECT_MEAN
from tapis.workshop.session import WorkshopSession

DEAREST = 5

YOU = Text("Votre joueur", "Your player")
RIVALS = {
    "easy": Text("Ordinateur facile", "Easy computer"),
    "medium": Text("Ordinateur moyen", "Medium computer"),
    "hard": Text("Ordinateur difficile", "Hard computer"),
}
PERFECT = Text("Mémoire parfaite, en théorie", "Perfect memory, in theory")
BEST = Text("Le meilleur jeu possible", "The best possible play")
MEAN_MOVES = Text("Coups par partie, en moyenne", "Moves a game, on average")
MEAN_RESULT = Text("Gain moyen par manche", "Mean result of a round")
WATCH, PAUSE = Text("Regarder", "Watch"), Text("Pause", "Pause")
LETTERS = {True: Text("C", "H"), False: Text("R", "S")}
COSTS = {
    True: Text(
        "{total} contre {bank} : tirer coûte {cost:.2%}",
        "{total} against {bank}: hitting costs {cost:.2%}",
    ),
    False: Text(
        "{total} contre {bank} : rester coûte {cost:.2%}",
        "{total} against {bank}: standing costs {cost:.2%}",
    ),
}
FLAWLESS = Text(
    "Aucune : le petit écart qui reste ne se gagne qu'en regardant chaque carte de la main.",
    "None: the small gap that remains can only be won by looking at each card in the hand.",
)


def draw(session: WorkshopSession) -> None:
    verdict = session.verdict
    view("#scores").mark("hidden", not session.step.is_challenge)
    view("#film").mark("hidden", not session.replays.film)
    view("[data-action=film]").write(PAUSE() if session.replays.film_runs else WATCH())
    chart = verdict.report if verdict and isinstance(verdict.report, Chart) else None
    view("#chart").mark("hidden", not chart)
    if chart:
        _draw_chart(chart)

    is_memory = session.step.course == "memory"
    rows = [(BEST, OPTIMUM)]
    if is_memory:
        rows = [
            (PERFECT, PERFECT_MEAN),
            *((RIVALS[name], mean) for name, mean in COMPUTERS.items()),
        ]
    if verdict and verdict.score is not None:
        rows.append((YOU, verdict.score))
    rows.sort(key=lambda row: abs(row[1]))
    view("#scores h3").write(MEAN_MOVES() if is_memory else MEAN_RESULT())
    for row, (name, score) in zip(view("#ranking").fill("rival", len(rows)), rows, strict=True):
        row.part("dt").write(name())
        row.part("dd").write(figure(score, ".2f" if is_memory else "+.2%"))
        row.mark("data-yours", name is YOU)
        row.mark("style", f"--share: {score / rows[-1][1]:.1%}")


def _draw_chart(chart: Chart) -> None:
    dearest = [*chart.costs.items()][:DEAREST]
    lines = [
        COSTS[chart.draws[total, bank]](total=total, bank=bank, cost=cost)
        for (total, bank), cost in dearest
    ] or [FLAWLESS()]
    for item, line in zip(view("#costs").fill("line", len(lines)), lines, strict=True):
        item.write(line)
    rows = view("#chart tbody").fill("chart-row", len(TOTALS))
    for row, total in zip(rows, TOTALS, strict=True):
        heading, *cells = row.fill("chart-cell", 1 + len(VALUES))
        heading.write(total)
        for cell, bank in zip(cells, VALUES, strict=True):
            draws, wrong = chart.draws[total, bank], (total, bank) in chart.costs
            cell.write(LETTERS[draws]() + "!" * wrong)
            cell.mark("data-draws", draws)
            cell.mark("data-wrong", wrong)
