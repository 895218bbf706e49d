"""A whole game around the rules: its deal, its players, and a save that replays it."""

import operator

from tapis import saves
from tapis.chance import Chance
from tapis.decks.deck import Deck, Face, read_deck, write_deck
from tapis.memory.matching import Matching, fit_together
from tapis.memory.opponent import LEVELS, Opponent
from tapis.memory.rules import FACE_DOWN, Memory, Result
from tapis.memory.settings import Settings, read_settings
from tapis.memory.themes import THEMES
from tapis.saves import Data

LONGEST_SEED = 200


class Game:
    """`deck` holds the pairs on the table when they come from a deck and not from a theme."""

    def __init__(
        self, seed: str, settings: Settings, motifs: list[int], deck: Deck | None = None
    ) -> None:
        self.seed, self.settings, self.deck = seed, settings, deck
        self.matching = _matching(deck) if deck else None
        self.rules = Memory(motifs, self.matching.is_pair if self.matching else operator.eq)
        self.turned: list[int] = []  # Every card turned so far, two to a move.
        self.piles: list[list[int]] = [[] for _ in range(settings.seats)]  # A motif for each pair.
        self.seat = 0
        self.seconds = 0.0
        self.helped = False  # Hidden cards were shown, so the game sets no record.
        level = settings.computer
        self._opponent = Opponent(LEVELS[level], self.rules.is_pair) if level else None

    @property
    def pairs(self) -> int:
        return len(self.rules.motifs_cartes) // 2

    @property
    def scores(self) -> list[int]:
        return [len(pile) for pile in self.piles]

    @property
    def all_found(self) -> bool:
        return self.rules.nb_paires_trouvees == self.pairs

    @property
    def computer_to_play(self) -> bool:
        return self._opponent is not None and self.seat == 1 and not self.rules.is_over()

    @property
    def winners(self) -> list[int]:
        return [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]

    @property
    def outcome(self) -> str | None:
        """The result for the first player, once the table is empty."""
        if not self.rules.is_over():
            return None
        return "loss" if 0 not in self.winners else "win" if self.winners == [0] else "tie"

    def face_of(self, card: int) -> Face | None:
        """None in a game with a theme."""
        return self.matching.faces[self.rules.motifs_cartes[card] - 1] if self.matching else None

    def turn_card(self, card: int) -> Result:
        """A pair scores and plays again. A miss passes the turn."""
        result = self.rules.turn_card(card)
        if result is not Result.NOTHING:
            self.turned.append(card)
        if result is Result.PAIR:
            self.piles[self.seat].append(self.rules.motifs_cartes[self.turned[-2]])
        if result is Result.MISS:
            self.seat = (self.seat + 1) % self.settings.seats
        if self._opponent and result in (Result.PAIR, Result.MISS):
            self._opponent.watch(
                {seen: self.rules.motifs_cartes[seen] for seen in self.turned[-2:]}
            )
        return result

    def computer_card(self) -> int:
        """The card that the computer turns next, outside a pause. A reload gives the same one."""
        assert self._opponent is not None
        rules = self.rules
        chance = Chance(f"computer/{len(self.turned)}/{self.seed}")
        face_down = [card for card, state in enumerate(rules.etats_cartes) if state == FACE_DOWN]
        if not rules.cartes_retournees:
            return self._opponent.first_card(face_down, chance)
        showing = rules.motifs_cartes[rules.cartes_retournees[0]]
        return self._opponent.second_card(showing, face_down, chance)


def deal(seed: str, settings: Settings, deck: Deck | None = None) -> Game:
    """Shared links rely on this: the same arguments must give the same cards in every release."""
    chance = Chance(seed)
    if deck:
        pairs = fit_together(chance.shuffled(deck.pairs), settings.pairs, deck)
        if len(pairs) == 1 < len(deck.pairs):  # It clashes with all the others: deal it twice.
            pairs *= 2
        deck = deck._replace(pairs=tuple(pairs))
        return Game(seed, settings, chance.shuffled(_matching(deck).motifs), deck)
    motifs = list(range(1, len(THEMES[settings.theme]) + 1))
    if settings.theme == "animals":  # The other themes put their most distinct motifs first.
        motifs = chance.shuffled(motifs)
    return Game(seed, settings, chance.shuffled(motifs[: settings.pairs] * 2))


def write_game(game: Game) -> Data:
    return {
        "seed": game.seed,
        "settings": game.settings._asdict(),
        "deck": write_deck(game.deck) if game.deck else None,
        "cards": game.rules.motifs_cartes,
        "turned": game.turned,
        "paused": game.rules.is_paused(),
        "seconds": round(game.seconds, 1),
        "helped": game.helped,
    }


def read_game(value: object) -> Game:
    """Replay a save through the rules, so that only a game that could be played can be loaded."""
    data = saves.record(value)
    settings = read_settings(data.get("settings"))
    motifs = [saves.integer(motif, 1, 64) for motif in saves.items(data.get("cards"), 64)]
    deck = None if data.get("deck") is None else read_deck(data["deck"])
    if deck:
        saves.require(2 <= len(deck.pairs) <= settings.pairs, "a deck that fits the table")
        expected = _matching(deck).motifs
    else:
        expected = [motif for motif in set(motifs) if motif <= len(THEMES[settings.theme])] * 2
        saves.require(len(expected) == 2 * settings.pairs, "as many pairs as the settings say")
    saves.require(sorted(motifs) == sorted(expected), "whole pairs")

    game = Game(saves.text(data.get("seed"), LONGEST_SEED), settings, motifs, deck)
    for card in saves.items(data.get("turned")):
        result = game.turn_card(saves.integer(card, 0, len(motifs) - 1))
        saves.require(result is not Result.NOTHING, "a card that could be turned")
    if not saves.flag(data.get("paused")):
        game.rules.end_pause()
    game.seconds = saves.number(data.get("seconds"), 0)
    game.helped = saves.flag(data.get("helped"))
    return game


def _matching(deck: Deck) -> Matching:
    return Matching(list(deck.pairs), deck.apart)
