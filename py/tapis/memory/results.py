"""Finished games that a link leads back to, in any tab: a duel's deal, and the deal of the day."""

from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from tapis import saves
from tapis.memory.challenge import read_challenge, write_challenge
from tapis.memory.game import Game
from tapis.memory.saved_games import LONGEST_LINK, Entry
from tapis.slots import Slot
from tapis.visit import Visit

KEPT = 40


class Finished(NamedTuple):
    time: int  # When it ended, in seconds since 1970.
    deal: int  # A digest of its cards.
    moves: str  # As a challenge spells them.
    seconds: int
    is_daily: bool
    challenge: str
    duel: str


class Results:
    """Only the first game of a deal counts: after it, the cards have been seen."""

    def __init__(self, visit: Visit) -> None:
        self._clock = visit.clock
        self._slot = Slot("memory.results", 1, read_results, write_results, visit.storage)

    def keep(self, entry: Entry, is_daily: bool = False) -> None:
        game, kept = entry.game, self._slot.load() or []
        if game.settings.seats == 1 and not self._of(game):
            played = int(self._clock()), _digest(game), write_challenge(game), int(game.seconds)
            new = Finished(*played, is_daily, entry.challenge, entry.duel)
            self._slot.save([*kept, new][-KEPT:])

    def finished(self, dealt: Entry, moves: str) -> Entry | None:
        """What the player has done on a link's deal. `moves` is that, if the link itself says."""
        kept, seconds = self._of(dealt.game), 0
        if kept and moves in ("", kept.moves) and (dealt.is_duel or kept.is_daily):
            moves, seconds = kept.moves, kept.seconds
            if not dealt.is_duel:
                dealt = dealt._replace(challenge=kept.challenge, duel=kept.duel)
        with suppress(saves.Damaged):
            game = read_challenge(moves, dealt.game)
            game.seconds = seconds
            return dealt._replace(game=game)
        return None

    def _of(self, game: Game) -> Finished | None:
        deal = _digest(game)
        return next((each for each in self._slot.load() or [] if each.deal == deal), None)


def _digest(game: Game) -> int:
    faces = [face.look for face in game.matching.faces] if game.matching else game.settings.theme
    return crc32(ascii((game.seed, game.rules.motifs_cartes, faces)).encode())


def write_results(results: list[Finished]) -> saves.Data:
    return {"games": [each._asdict() for each in results]}


def read_results(data: saves.Data) -> list[Finished]:
    return [
        Finished(
            saves.integer(each.get("time")),
            saves.integer(each.get("deal")),
            saves.text(each.get("moves"), 1_000_000),
            saves.integer(each.get("seconds")),
            saves.flag(each.get("is_daily")),
            saves.text(each.get("challenge"), LONGEST_LINK),
            saves.text(each.get("duel"), LONGEST_LINK),
        )
        for each in map(saves.record, saves.items(data.get("games")))
    ]
