"""The Memory challenge: a pupil's player plays 1,000 deals, and its moves are counted again here.

A deal is a shuffled pile. A card takes the pile's next motif when it is first turned, which is as
random as laying the pile out beforehand, but leaves nothing to spy on. It also gives every player
the same luck, in whatever order it explores.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from tapis.chance import Chance
from tapis.memory.rules import FACE_DOWN, FACE_UP, REMOVED, Memory
from tapis.texts import Text
from tapis.workshop.checking.cases import NO_RETURN, shown
from tapis.workshop.running.remote import Call, Games, Remote, Stopped, Trial, Variables
from tapis.workshop.running.verdicts import Verdict, raised

DEALS, PAIRS = 1000, 10
DEALS_AT_ONCE = 50
MOST_MOVES = 1000  # Playing at random takes 100 on average.
EXAMPLE_CARDS = 7  # Turned before the choice that « Pas à pas » shows of a player that passes.

PERFECT_MEAN = 15.62165  # Over every possible deal.
# On these deals. A test plays them again.
COMPUTERS = {"easy": 38.581, "medium": 21.054, "hard": 15.644}

SCORE = Text(
    "Votre joueur finit en {mean:.2f} coups en moyenne, sur {n:donne|donnes}.",
    "Your player finishes in {mean:.2f} moves on average, over {n:deal|deals}.",
)
ILLEGAL = Text(
    "Donne {deal}, coup {move} : choisir rend {card}, mais {why}.",
    "Deal {deal}, move {move}: choisir returns {card}, but {why}.",
)
NOT_A_CARD = Text(
    "il faut le numéro d'une carte, de 0 à 19", "it should be a card's number, from 0 to 19"
)
NOT_HIDDEN = {
    FACE_UP: Text("cette carte est déjà retournée", "that card is already face up"),
    REMOVED: Text("cette carte a quitté le tapis", "that card has left the table"),
}
FORGET = Text(
    "La première donne s'est bien passée : commencer efface-t-elle tous les souvenirs ?",
    "The first deal went well: does commencer wipe every memory?",
)
ENDLESS = Text(
    "Donne {deal} : la partie n'est toujours pas finie après {n:coup|coups}.",
    "Deal {deal}: the game is still not over after {n:move|moves}.",
)
IN_CIRCLES = Text(
    "Votre joueur tourne en rond : il retourne sans doute toujours les mêmes cartes.",
    "Your player is going round in circles: it probably keeps turning the same cards.",
)


class Film(NamedTuple):
    """A game to watch."""

    motifs: list[int]
    turned: list[int]

    def scene(self, cards: int) -> Variables:
        """The table once so many cards have been turned. One more clears the last move."""
        game = Memory(self.motifs)
        for card in self.turned[:cards]:
            game.turn_card(card)
        if cards > len(self.turned):
            game.end_pause()
        return {
            "motifs_cartes": self.motifs,
            "etats_cartes": game.etats_cartes,
            "coups": game.moves,
        }

    def calls(self) -> list[Call]:
        """What the player was asked, up to the choice of one more card."""
        states, first = [FACE_DOWN] * len(self.motifs), None
        calls = [Call("commencer", [len(states)])]
        for card in self.turned:
            calls += [Call("choisir", [[*states]]), Call("voir", [card, self.motifs[card]])]
            if first is None:
                first, states[card] = card, FACE_UP
            else:
                is_pair = self.motifs[first] == self.motifs[card]
                states[first] = states[card] = REMOVED if is_pair else FACE_DOWN
                first = None
        return [*calls, Call("choisir", [states])]


@cache
def pile(deal: int) -> list[int]:
    return Chance(f"workshop deal {deal}").shuffled([*range(1, PAIRS + 1)] * 2)


async def score(remote: Remote, report: Callable[[float], None]) -> Verdict:
    moves = deal = 0
    while deal < DEALS:
        piles = [pile(each) for each in range(deal, min(deal + DEALS_AT_ONCE, DEALS))]
        games = await remote.play(piles, MOST_MOVES)
        for number, turned in enumerate(games.turned, 1):
            film, over = _replay(pile(deal), turned)
            if not over or (games.error and number == len(games.turned)):
                verdict = _unfinished(deal, film, games)
                verdict.trial = _trial(remote, deal, film)
                return verdict
            if deal == 0:
                first = film
            moves, deal = moves + len(turned) // 2, deal + 1
        if games.error:
            return raised(games.error)
        report(deal / DEALS)
    mean = moves / DEALS
    example = _trial(remote, 0, Film(first.motifs, first.turned[:EXAMPLE_CARDS]))
    message = SCORE.filled(mean=mean, n=DEALS)
    return Verdict("pass", message, score=mean, report=first, trial=example)


def _trial(remote: Remote, deal: int, film: Film) -> Trial:
    """The next choice in this game, unless the call before it is what goes wrong."""
    calls, piles = film.calls(), [pile(each) for each in range(deal)]
    return Trial(remote.loading, calls[:-2], calls[-2:], seek=True, piles=piles)


def _replay(motifs: list[int], turned: Sequence[object]) -> tuple[Film, bool]:
    """The game, and whether it is over. Only a meddled-with runner reports an illegal card."""
    deal, laid, left = iter(motifs), [0] * len(motifs), set(range(len(motifs)))
    cards: list[int] = []
    first = -1
    for card in turned:
        if type(card) is not int or card not in left or card == first:
            raise Stopped("crash")
        cards.append(card)
        laid[card] = laid[card] or next(deal)
        if first < 0:
            first = card
        else:
            if laid[first] == laid[card]:
                left -= {first, card}
            first = -1
    return Film([motif or next(deal) for motif in laid], cards), not left


def _unfinished(deal: int, film: Film, games: Games) -> Verdict:
    scene = film.scene(len(film.turned) + 1)
    notes = [FORGET] if deal == 1 else []
    if games.error:
        verdict = raised(games.error)
        verdict.scene = scene
        return verdict
    if not games.illegal:
        message = ENDLESS.filled(deal=deal + 1, n=MOST_MOVES)
        return Verdict("fail", message, [IN_CIRCLES, *notes], scene=film.scene(len(film.turned)))
    (card,), why, lit = games.illegal, NOT_A_CARD, []
    if type(card) is int and 0 <= card < 2 * PAIRS:
        just_turned = len(film.turned) % 2 and film.turned[-1] == card
        why, lit = NOT_HIDDEN[FACE_UP if just_turned else REMOVED], [card]
    move = len(film.turned) // 2 + 1
    message = ILLEGAL.filled(deal=deal + 1, move=move, card=shown(card), why=why)
    return Verdict("fail", message, [NO_RETURN] * (card is None) + notes, scene=scene, lit=lit)
