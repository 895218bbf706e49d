"""The sentence for each moment of a game. It follows from the state, so it survives a reload."""

from tapis.memory.game import Game
from tapis.texts import Text
from tapis.web.memory.table.clock import duration

LONG_NAME = 32

PLAYER = Text("Joueur {n}", "Player {n}")
YOU = Text("Vous", "You")
COMPUTER = Text("Ordinateur", "Computer")

PREVIEW = Text("Regardez bien les cartes…", "Take a good look at the cards…")
START = Text("Retournez deux cartes.", "Turn over two cards.")
SECOND = Text("Où est sa paire ?", "Where is its match?")
PAIR = Text("Une paire : {name} !", "A pair: {name}!")
MISS = Text("Ce n'est pas une paire.", "Not a pair.")
CLICK_ON = Text("Touchez le tapis pour continuer.", "Press the table to go on.")
PLAYER_TURN = Text("Au joueur {n} de jouer.", "Player {n} to play.")
PLAYER_AGAIN = Text("Le joueur {n} rejoue.", "Player {n} plays again.")
YOUR_TURN = Text("À vous de jouer.", "Your turn.")
COMPUTER_TURN = Text("L'ordinateur joue…", "The computer is playing…")

SOLVED = Text(
    "Bravo ! {pairs:paire|paires} en {moves:coup|coups}.",
    "Well done! {pairs:pair|pairs} in {moves:move|moves}.",
)
SOLVED_IN = Text(
    "Bravo ! {pairs:paire|paires} en {moves:coup|coups} ({time}).",
    "Well done! {pairs:pair|pairs} in {moves:move|moves} ({time}).",
)
WINNER = Text(
    "Le joueur {n} gagne avec {pairs:paire|paires} !", "Player {n} wins with {pairs:pair|pairs}!"
)
YOU_WIN = Text("Bravo ! Vous gagnez {high} à {low}.", "Well done! You win {high} to {low}.")
YOU_LOSE = Text("L'ordinateur gagne {high} à {low}.", "The computer wins {high} to {low}.")
DRAW = Text("Égalité : {pairs:paire|paires} chacun !", "A draw: {pairs:pair|pairs} each!")
DRAW_BETWEEN = Text(
    "Égalité entre les joueurs {others} et {last} : {pairs:paire|paires} chacun !",
    "A draw between players {others} and {last}: {pairs:pair|pairs} each!",
)


def seat_name(game: Game, seat: int) -> str:
    return (YOU, COMPUTER)[seat]() if game.settings.computer else PLAYER(n=seat + 1)


def situation(game: Game, names: list[str], waits_for_click: bool) -> str:
    """`names` are the names of the cards now face up."""
    if len(names) == 1:
        return COMPUTER_TURN() if game.computer_to_play else SECOND()
    if not names:
        return _turn(game) or START()
    if not game.rules.shows_a_pair():
        return f"{MISS()} {CLICK_ON() if waits_for_click else _turn(game)}".strip()
    found = PAIR(name=_short(" / ".join(dict.fromkeys(names))))
    if waits_for_click:
        return f"{found} {CLICK_ON()}"
    if game.settings.players > 1 and game.rules.nb_paires_trouvees < game.pairs:
        return f"{found} {PLAYER_AGAIN(n=game.seat + 1)}"
    return found


def ending(game: Game, with_time: bool) -> str:
    high, low = max(game.scores), min(game.scores)
    *others, last = (seat + 1 for seat in game.winners)
    if game.settings.seats == 1:
        solved = SOLVED_IN if with_time else SOLVED
        return solved(pairs=high, moves=game.rules.moves, time=duration(game.seconds))
    if high == low:
        return DRAW(pairs=high)
    if others:
        return DRAW_BETWEEN(others=", ".join(map(str, others)), last=last, pairs=high)
    if game.settings.computer:
        return (YOU_WIN if last == 1 else YOU_LOSE)(high=high, low=low)
    return WINNER(n=last, pairs=high)


def _turn(game: Game) -> str:
    if game.settings.computer:
        return COMPUTER_TURN() if game.computer_to_play else YOUR_TURN()
    return PLAYER_TURN(n=game.seat + 1) if game.settings.players > 1 else ""


def _short(name: str) -> str:
    return name if len(name) <= LONG_NAME else name[: LONG_NAME - 1] + "…"
