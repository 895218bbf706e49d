"""What is said of the cards that are face up."""

from tapis.memory.game import Game
from tapis.texts import Text

LONG_NAME = 32

SECOND = Text("Où est sa paire ?", "Where is its match?")
PAIR = Text("Une paire : {name} !", "A pair: {name}!")
UNNAMED_PAIR = Text("Une paire !", "A pair!")
MISS = Text("Ce n'est pas une paire.", "Not a pair.")


def pair_found(game: Game, names: list[str]) -> str:
    """A deck's pictures and sounds go unnamed: an older deck may know only their files' names."""
    if game.matching:
        faces = [game.face_of(card) for card in game.rules.cartes_retournees]
        names = [face.text for face in faces if face and not face.media]
    named = _short(" / ".join(dict.fromkeys(names)))
    return PAIR(name=named) if named else UNNAMED_PAIR()


def is_long_text(game: Game, card: int, name: str) -> bool:
    """It is small on a phone's card, so the line under the table repeats it."""
    face = game.face_of(card)
    return len(name) > LONG_NAME and not (face and face.media)


def _short(name: str) -> str:
    return name if len(name) <= LONG_NAME else name[: LONG_NAME - 1] + "…"
