"""The exercises' names, and their scores as words and bars."""

from tapis.blackjack.training.results import Scores
from tapis.texts import Text, listed
from tapis.web.view import View

NAMES = {
    "chart": Text("Tout le tableau", "The whole chart"),
    "hard": Text("Mains dures", "Hard hands"),
    "soft": Text("Mains souples", "Soft hands"),
    "pair": Text("Paires", "Pairs"),
    "values": Text("Valeur des cartes", "Card values"),
    "running": Text("Compte courant", "Running count"),
    "true": Text("Compte réel", "True count"),
    "departures": Text("Écarts au tableau", "Departures from the chart"),
    "table": Text("Un sabot entier", "A whole shoe"),
}
_BEST = Text("Record : {right}/{asked} en {seconds} s", "Best: {right}/{asked} in {seconds} s")
_RECENT = Text("Derniers résultats : {scores}", "Latest results: {scores}")


def best(scores: Scores) -> str:
    return _BEST(**scores.best._asdict())


def draw_bars(bars: View, scores: Scores | None) -> None:
    recent = scores.recent if scores else []
    for bar, result in zip(bars.fill("mark", len(recent)), recent, strict=True):
        bar.mark("style", f"--share: {result.right / result.asked:.2f}")
        bar.mark("data-passed", result.passed)


def draw_scores(box: View, scores: Scores | None) -> None:
    box.mark("hidden", scores is None)
    if scores:
        box.part("p").write(best(scores))
        draw_bars(box.part(".bars"), scores)
        recent = listed((f"{each.right}/{each.asked}" for each in scores.recent), is_closed=False)
        box.part(".bars").mark("aria-label", _RECENT(scores=recent))
