"""The counters of a solo game, or each player's score."""

from tapis.memory.game import Game
from tapis.web.dom import fill, find, mark, write
from tapis.web.memory.narration import seat_name


def draw(game: Game, hide_clock: bool) -> None:
    table, solo = find("#tapis"), game.settings.seats == 1
    turn = "computer" if game.settings.computer and game.seat == 1 else game.seat + 1
    mark(table, "data-moves", game.rules.moves)
    mark(table, "data-turn", turn)
    write(find("#moves"), game.rules.moves)
    write(find("#pairs"), f"{game.rules.nb_paires_trouvees}/{game.pairs}")
    mark(find("#clock"), "hidden", hide_clock)
    mark(find("#counters"), "hidden", not solo)
    mark(find("#seats"), "hidden", solo)

    lit = game.winners if game.rules.is_over() else [game.seat]
    for seat, plate in enumerate(fill(find("#seats"), "seat", 0 if solo else len(game.scores))):
        write(plate.firstElementChild, seat_name(game, seat))
        write(plate.lastElementChild, game.scores[seat])
        mark(plate, "aria-current", "true" if seat in lit else None)
