"""The sentence for each moment of a game. It follows from the state, so it survives a reload."""

from tapis.memory.session import MemorySession
from tapis.texts import Text, listed
from tapis.web.cards.narration import MISS, SECOND, pair_found

YOU = Text("Vous", "You")
COMPUTER = Text("Ordinateur", "Computer")

PREVIEW = Text("Regardez bien les cartes…", "Take a good look at the cards…")
RESUMED = Text("Vous reprenez votre partie.", "You are back in your game.")
START = Text("Retournez deux cartes.", "Turn over two cards.")
CLICK_ON = Text("Touchez le tapis pour continuer.", "Press the table to go on.")
PLAYER_AGAIN = Text("{name} rejoue.", "{name} plays again.")
YOUR_TURN = Text("À vous de jouer.", "Your turn.")
COMPUTER_TURN = Text("L'ordinateur joue…", "The computer is playing…")

ALL_FOUND = Text("Bravo ! Toutes les paires sont trouvées.", "Well done! All the pairs are found.")
SOLVED = Text(
    "Bravo ! {pairs:paire|paires} en {moves:coup|coups}.",
    "Well done! {pairs:pair|pairs} in {moves:move|moves}.",
)
SOLVED_IN = Text(
    "Bravo ! {pairs:paire|paires} en {moves:coup|coups} ({time}).",
    "Well done! {pairs:pair|pairs} in {moves:move|moves} ({time}).",
)
WINNER = Text("{name} gagne avec {pairs:paire|paires} !", "{name} wins with {pairs:pair|pairs}!")
YOU_WIN = Text("Bravo ! Vous gagnez {high} à {low}.", "Well done! You win {high} to {low}.")
YOU_LOSE = Text("L'ordinateur gagne {high} à {low}.", "The computer wins {high} to {low}.")
DRAW = Text("Égalité : {pairs:paire|paires} chacun !", "A draw: {pairs:pair|pairs} each!")
DRAW_BETWEEN = Text(
    "Égalité entre {players} : {pairs:paire|paires} chacun !",
    "A draw between {players}: {pairs:pair|pairs} each!",
)


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def shows_time(session: MemorySession) -> bool:
    """A link gives a finished game's moves, without their time."""
    is_unknown = session.game.all_found and session.play.entry.is_duel and not session.game.seconds
    return not (session.setup.options.hide_clock or is_unknown)


def seat_name(session: MemorySession, seat: int) -> str:
    if session.game.settings.players > 1:
        return session.play.seats[seat].name
    return COMPUTER() if seat else session.visit.player.name or YOU()


def situation(session: MemorySession, names: list[str]) -> str:
    """`names` are the names of the cards now face up."""
    game, waits_for_click = session.game, session.play.waits_for_click
    if len(names) == 1:
        return COMPUTER_TURN() if game.computer_to_play else SECOND()
    if not names:
        return _turn(session) or START()
    if not game.rules.shows_a_pair():
        return f"{MISS()} {CLICK_ON() if waits_for_click else _turn(session)}".strip()
    found = pair_found(game, names)
    if waits_for_click:
        return f"{found} {CLICK_ON()}"
    if game.settings.players > 1 and not game.all_found:
        return f"{found} {PLAYER_AGAIN(name=session.play.seats[game.seat].subject)}"
    return found


def ending(session: MemorySession) -> str:
    game = session.game
    high, low = max(game.scores), min(game.scores)
    if game.settings.seats == 1 and session.setup.for_child:
        return ALL_FOUND()
    if game.settings.seats == 1:
        solved = SOLVED_IN if shows_time(session) else SOLVED
        return solved(pairs=high, moves=game.rules.moves, time=duration(game.seconds))
    if high == low:
        return DRAW(pairs=high)
    if len(game.winners) > 1:
        names = listed(seat_name(session, seat) for seat in game.winners)
        return DRAW_BETWEEN(players=names, pairs=high)
    if game.settings.computer:
        return (YOU_WIN if game.winners == [0] else YOU_LOSE)(high=high, low=low)
    return WINNER(name=session.play.seats[game.winners[0]].subject, pairs=high)


def _turn(session: MemorySession) -> str:
    game = session.game
    if game.settings.computer:
        return COMPUTER_TURN() if game.computer_to_play else YOUR_TURN()
    return session.play.seats[game.seat].turn if game.settings.players > 1 else ""
