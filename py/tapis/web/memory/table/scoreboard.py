"""The counters of a solo game, or each player's score."""

from tapis.memory.game import Game
from tapis.web.memory.table.narration import seat_name
from tapis.web.view import view


def draw(game: Game) -> None:
    table, solo = view("#tapis"), game.settings.seats == 1
    turn = "computer" if game.settings.computer and game.seat == 1 else game.seat + 1
    table.mark("data-moves", game.rules.moves)
    table.mark("data-turn", turn)
    view("#moves").write(game.rules.moves)
    view("#pairs").write(f"{game.rules.nb_paires_trouvees}/{game.pairs}")
    view("#counters").mark("hidden", not solo)
    view("#seats").mark("hidden", solo)

    lit = game.winners if game.rules.is_over() else [game.seat]
    for seat, plate in enumerate(view("#seats").fill("seat", 0 if solo else len(game.scores))):
        plate.part("dt").write(seat_name(game, seat))
        plate.part("dd").write(game.scores[seat])
        plate.mark("aria-current", "true" if seat in lit else None)
