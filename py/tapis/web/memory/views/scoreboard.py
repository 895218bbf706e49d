"""The counters of a solo game, or each player's picture, score and pile of pairs."""

from tapis.memory.session import MemorySession
from tapis.web.cards import faces
from tapis.web.events import Timer
from tapis.web.memory.views.narration import duration, seat_name, shows_time
from tapis.web.view import View, view

COMPUTER = "images/computer.png"

_tick = Timer()


def draw(session: MemorySession) -> None:
    game, table = session.game, view("#tapis")
    seated = game.settings.seats > 1 or session.setup.for_child
    table.mark("data-moves", game.rules.moves)
    table.mark("data-turn", player_at(session, game.seat))
    view("#moves").write(game.rules.moves)
    view("#pairs").write(f"{game.rules.nb_paires_trouvees}/{game.pairs}")
    _draw_clock(session)
    view("#counters").mark("hidden", seated)
    view("#seats").mark("hidden", not seated)
    view("[data-action=seats]").mark("hidden", game.settings.players == 1)
    view("#seats").mark("data-count", game.settings.seats)

    lit = game.winners if game.rules.is_over() else [game.seat]
    one_turn = game.settings.seats > 1 and len(lit) == 1
    view("main").mark("data-player", one_turn and player_at(session, lit[0]))
    piles = game.piles if seated else []
    for seat, plate in enumerate(view("#seats").fill("seat", len(piles))):
        draw_portrait(plate, session, seat)
        plate.part("dt span").write(seat_name(session, seat))
        plate.part("b").write(game.scores[seat])
        plate.mark("aria-current", "true" if seat in lit else None)
        faces.show_all(plate.part(".pile"), game, piles[seat])


def _draw_clock(session: MemorySession) -> None:
    seconds = session.play.seconds
    view("#clock").mark("hidden", not shows_time(session))
    view("#time").write(duration(seconds))
    _tick.cancel()
    if session.play.is_timed:
        _tick.start(1010 - seconds % 1 * 1000, lambda: _draw_clock(session))


def player_at(session: MemorySession, seat: int) -> str:
    return "computer" if session.game.settings.computer and seat else str(seat + 1)


def draw_portrait(holder: View, session: MemorySession, seat: int) -> None:
    holder.mark("data-player", player_at(session, seat))
    seats = session.play.seats
    holder.part("img").mark("src", seats[seat].player.picture if seat < len(seats) else COMPUTER)
