"""What a player can do, and how a hand can end."""

from enum import StrEnum


class Move(StrEnum):
    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    DECLINE = "decline"
    INSURE = "insure"


class Outcome(StrEnum):
    """Seen from the player's side."""

    WIN = "win"
    TIE = "tie"
    LOSS = "loss"
