"""A finished game in a link, for a friend to beat on the same deal."""

from collections import Counter
from typing import NamedTuple
from zlib import crc32

from tapis import saves
from tapis.duels import Duel, Rivalry, read_duel
from tapis.memory.game import Game, read_game, write_game

VERSION = "1"
CARDS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


class PairTurns(NamedTuple):
    """How many times each player turned the two cards of a pair. Fewer is better."""

    motif: int
    mine: int
    theirs: int


def write_challenge(game: Game) -> str:
    """The version, `h` if hidden cards were shown, each card turned, and a checksum."""
    code = f"{VERSION}{'h' * game.helped}.{''.join(CARDS[card] for card in game.turned)}"
    return f"{code}.{_checksum(code, game)}"


def read_challenge(challenge: str, game: Game) -> Game:
    """The sender's game, played again on this deal, or `Damaged`."""
    code, _, checksum = challenge.rpartition(".")
    head, _, turned = code.partition(".")
    saves.require(head in (VERSION, f"{VERSION}h"), "a known version")
    saves.require(checksum == _checksum(code, game), "this deal and these moves")
    moves = {"turned": [CARDS.find(letter) for letter in turned], "paused": False}
    rival = read_game(write_game(game) | moves | {"helped": head != VERSION})
    saves.require(rival.rules.is_over() and game.settings.seats == 1, "a whole solo game")
    return rival


class GameRivalry(Rivalry[Game]):
    def cost(self, side: Game) -> tuple[float, ...] | None:
        return (side.rules.moves,) if side.rules.is_over() else None


def rivalry_of(game: Game, challenge: str, duel: str) -> GameRivalry | None:
    """Raises `Damaged`. A released challenge has no duel: it starts one."""
    if not (challenge or duel):
        return None
    rival = read_challenge(challenge, game) if challenge else None
    return GameRivalry(game, read_duel(duel) if duel else Duel(challenge[-8:]), rival)


def pair_turns(game: Game, rival: Game) -> list[PairTurns]:
    """Each pair of a finished game, in the order that they were found."""
    mine, theirs = Counter(game.turned), Counter(rival.turned)
    motifs = game.rules.motifs_cartes
    moves = zip(game.turned[::2], game.turned[1::2], strict=True)
    return [
        PairTurns(motifs[one], mine[one] + mine[other], theirs[one] + theirs[other])
        for one, other in moves
        if game.rules.is_pair(motifs[one], motifs[other])
    ]


def _checksum(code: str, game: Game) -> str:
    return f"{crc32(ascii((code, game.rules.motifs_cartes)).encode()):08x}"
