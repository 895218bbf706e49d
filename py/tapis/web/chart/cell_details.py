"""One cell of the chart: what each move is worth, and the true counts that change the best."""

from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.chart import cell_results, moves_of
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.odds.indices import indices_of
from tapis.blackjack.review import Situation
from tapis.blackjack.rules import Rules
from tapis.blackjack.training import wording
from tapis.texts import Text, figure
from tapis.web.events import run
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

_TITLE = Text("{cell} : {move}", "{cell}: {move}")
_ELSE = Text("{move}, sinon {other}", "{move}, or else {other}")
_WORKING = Text("Calcul en cours…", "Working it out…")
_BY_COUNT = Text("Selon le compte réel Hi-Lo : {rule}.", "By the Hi-Lo true count: {rule}.")
_EXACT = Text("Sans arrondir : {rule}.", "Before rounding: {rule}.")

_worker = SlicedWork()


def show(rules: Rules | None, cell: Situation) -> None:
    move, *others = (wording.VERBS[each] for each in moves_of(chart_for(rules).cell(*cell[:2])))
    advice = _ELSE(move=move, other=others[0]) if others else move
    view("#cell-name").write(_TITLE(cell=wording.situation_name(cell), move=advice))
    view("#cell-moves").fill("fact", 0)
    view("#cell-count").write(_WORKING())
    view("#cell-exact").mark("hidden", True)
    view("#cell-details").mark("data-indices", None)
    view("#cell-details").mark("aria-busy", "true")
    view("#cell-details").mark("hidden", False)
    run(lambda: _worker.do(_fill_in(rules, cell)))


def hide() -> None:
    _worker.drop()
    view("#cell-details").mark("hidden", True)


def _fill_in(rules: Rules | None, cell: Situation) -> Work[None]:
    results = yield from cell_results(rules, cell.row, cell.up)
    ranked = sorted(results, key=results.__getitem__, reverse=True)
    for tile, move in zip(view("#cell-moves").fill("fact", len(ranked)), ranked, strict=True):
        tile.part("dt").write(wording.VERBS[move]())
        tile.part("dd").write(figure(results[move], "+z.3f"))
    indices = (yield from indices_of(rules, cell.row, cell.up)) if rules else None
    why = _BY_COUNT(rule=wording.count_rule(indices)) if indices else ""
    if ranked[0] is Move.STAND and wording.forces_a_tie(rules, int(cell.row.split()[1]), cell.up):
        why = wording.FORCES_A_TIE()
    view("#cell-count").write(why)
    if indices and indices.counts:
        view("#cell-exact p").write(_EXACT(rule=wording.count_rule(indices, is_exact=True)))
        view("#cell-exact").mark("hidden", False)
    view("#cell-details").mark(
        "data-indices", " ".join(map(str, indices.counts if indices else []))
    )
    view("#cell-details").mark("aria-busy", None)
