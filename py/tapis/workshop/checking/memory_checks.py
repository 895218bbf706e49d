"""Memory's checks. Each tries its smallest cases first, and returns their number."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import pairwise, permutations

from tapis.chance import Chance
from tapis.memory.rules import FACE_DOWN, FACE_UP, REMOVED, Memory
from tapis.texts import Text
from tapis.workshop.checking import cases
from tapis.workshop.running.remote import Call, Outcome, Remote, Variables
from tapis.workshop.running.verdicts import try_calls
from tapis.workshop.steps import VARIABLES

NAMES = [*VARIABLES["memory"]]
A_PAIR_TURNED = {**VARIABLES["memory"], "etats_cartes": [1, 0, 0, 1], "cartes_retournees": [0, 3]}
A_PAIR_GONE = {**VARIABLES["memory"], "etats_cartes": [-1, 0, 0, -1]}
# Tries for each number of cards. A fair shuffle misses an order about once in a million.
SHUFFLES = {3: 100, 4: 400}

A_LIST = Text("il faut une liste de nombres", "it should be a list of numbers")
TWICE = Text(
    "le motif {motif} y est {n:fois|fois} au lieu de 2",
    "motif {motif} is there {n:time|times} instead of twice",
)
STRANGER = Text(
    "{motif} n'est pas un motif : ils vont de 1 à {pairs}",
    "{motif} is not a motif: they go from 1 to {pairs}",
)
SAME_CARDS = Text(
    "il faut retrouver les mêmes cartes, sans en perdre ni en ajouter",
    "the same cards should be there, none lost and none added",
)
ONE_ORDER = Text(
    "{call} rend toujours {order} : le hasard n'y est pour rien.",
    "{call} always returns {order}: chance plays no part.",
)
NEVER = Text(
    "En {n} essais, {call} n'a jamais rendu {order}. Tous les ordres doivent pouvoir sortir.",
    "In {n} tries, {call} never returned {order}. Every order must be able to come up.",
)
HARDLY_MOVED = Text(
    "Avec {n} cartes, melanger en laisse beaucoup trop à leur place.",
    "With {n} cards, melanger leaves far too many where they were.",
)
STILL_TOGETHER = Text(
    "Avec {n} cartes, melanger en laisse beaucoup trop à côté de leurs voisines.",
    "With {n} cards, melanger leaves far too many next to their neighbours.",
)
TURNS = Text(
    "La carte {card} était cachée : elle se retourne, et son numéro s'ajoute à la fin de "
    "cartes_retournees. Rien d'autre ne change.",
    "Card {card} was face down: it turns over, and its number goes at the end of "
    "cartes_retournees. Nothing else changes.",
)
REFUSED = {
    FACE_DOWN: Text(
        "Deux cartes étaient déjà retournées : la carte {card} doit attendre.",
        "Two cards were already turned: card {card} has to wait.",
    ),
    FACE_UP: Text(
        "La carte {card} était déjà retournée : rien ne doit changer.",
        "Card {card} was already face up: nothing should change.",
    ),
    REMOVED: Text(
        "La carte {card} avait déjà quitté le tapis : rien ne doit changer.",
        "Card {card} had already left the table: nothing should change.",
    ),
}
COMPARED = {
    True: Text(
        "Les cartes {a} et {b} ont le même motif : elles quittent le tapis, et cartes_retournees "
        "se vide.",
        "Cards {a} and {b} have the same motif: they leave the table, and cartes_retournees is "
        "emptied.",
    ),
    False: Text(
        "Les cartes {a} et {b} ont des motifs différents : elles se recachent, et "
        "cartes_retournees se vide.",
        "Cards {a} and {b} have different motifs: they turn back, and cartes_retournees is "
        "emptied.",
    ),
}
ANSWER = {
    True: Text(
        "les cartes {a} et {b} font une paire : il faut rendre True",
        "cards {a} and {b} are a pair: it should return True",
    ),
    False: Text(
        "les cartes {a} et {b} ne font pas une paire : il faut rendre False",
        "cards {a} and {b} are not a pair: it should return False",
    ),
}
ONE_MORE = Text(
    "nb_paires_trouvees valait {n}. Il augmente de 1, et rien d'autre ne change.",
    "nb_paires_trouvees was {n}. It goes up by 1, and nothing else changes.",
)
PROGRESS = Text(
    "avec {n:paire trouvée|paires trouvées} sur {pairs}, il faut rendre {over}",
    "with {n:pair|pairs} found out of {pairs}, it should return {over}",
)
ONLY_ANSWERS = Text(
    "partie_finie répond à une question : elle ne change rien sur la table.",
    "partie_finie answers a question: it changes nothing on the table.",
)
FRESH = Text(
    "Une partie était en cours. La nouvelle a {n} cartes, toutes cachées, et aucune paire trouvée.",
    "A game was under way. The new one has {n} cards, all face down, and no pair found.",
)
BAD_DEAL = Text(
    "Après {call}, motifs_cartes vaut {found}, mais {why}.",
    "After {call}, motifs_cartes is {found}, but {why}.",
)
SAME_DEAL = Text(
    "{call} distribue toujours les cartes dans le même ordre : il faut les mélanger.",
    "{call} always deals the cards in the same order: they need shuffling.",
)
KEEP_THE_RESULT = Text(
    "melanger rend la liste mélangée, sans promettre de changer celle qu'elle reçoit : c'est son "
    "résultat qu'il faut ranger dans motifs_cartes.",
    "melanger returns the shuffled list, and does not promise to change the one it is given: its "
    "result is what must go in motifs_cartes.",
)


async def deck(remote: Remote) -> int:
    calls = [Call("creer_motifs", [pairs]) for pairs in range(1, 33)]
    for pairs, outcome in enumerate(await try_calls(remote, calls), 1):
        if why := _deck_fault(outcome.value, pairs):
            raise cases.wrong_value(outcome, why, _laid_out(outcome.value))
    return len(calls)


async def shuffle(remote: Remote) -> int:
    twenty = [*range(1, 21)]
    small = [[*range(1, size + 1)] for size, tries in SHUFFLES.items() for _ in range(tries)]
    with_pairs = [[1, 1], [1, 1, 2, 2], [*range(1, 11)] * 2]
    decks = [[1], *small, *with_pairs, *[twenty] * 10]
    calls = [Call("melanger", [cards]) for cards in decks]
    seen: list[tuple[Outcome, list[int]]] = []
    for cards, outcome in zip(decks, await try_calls(remote, calls), strict=True):
        order = _numbers(outcome.value)
        if order is None or sorted(order) != sorted(cards):
            why = A_LIST if order is None else SAME_CARDS
            raise cases.wrong_value(outcome, why, _laid_out(outcome.value))
        seen.append((outcome, order))

    for size, tries in SHUFFLES.items():
        cards = twenty[:size]
        trials = [(outcome, order) for outcome, order in seen if sorted(order) == cards]
        (outcome, first), orders = trials[0], {tuple(order) for _, order in trials}
        if missed := sorted({*permutations(cards)} - orders):
            text, order = (ONE_ORDER, first) if len(orders) == 1 else (NEVER, [*missed[0]])
            message = text.filled(call=str(outcome.call), order=str(order), n=tries)
            raise cases.failure(outcome, message, scene=_laid_out(order))
    long = [order for _, order in seen[-10:]]
    stayed = [a == b for order in long for a, b in zip(order, twenty, strict=True)]
    together = [abs(a - b) == 1 for order in long for a, b in pairwise(order)]
    # A fair shuffle leaves one card in twenty in its place, and one in ten by a neighbour.
    for kept, text in ((stayed, HARDLY_MOVED), (together, STILL_TOGETHER)):
        if sum(kept) > len(kept) / 3:
            raise cases.failure(seen[-1][0], text.filled(n=20), scene=_laid_out(long[-1]))
    return len(calls)


async def turn(remote: Remote) -> int:
    trials = [
        (game, card)
        for game in _positions()
        for card in range(len(game.motifs_cartes))
        if len(game.motifs_cartes) <= 4 or card % 7 == 5 or card in game.cartes_retournees
    ]
    calls = [Call("retourner", [card], _variables(game)) for game, card in trials]
    for (game, card), outcome in zip(trials, await try_calls(remote, calls, NAMES), strict=True):
        after, state = _copy(game), game.etats_cartes[card]
        why = REFUSED[state]
        if state == FACE_DOWN and not game.is_paused():
            after.turn_card(card)
            after.nb_paires_trouvees, why = game.nb_paires_trouvees, TURNS  # Counted later.
        cases.expect_variables(outcome, _variables(after), why.filled(card=card), [card])
    return len(calls)


async def compare(remote: Remote) -> int:
    games = [game for game in _positions() if game.is_paused()]
    calls = [Call("comparer", [], _variables(game)) for game in games]
    for game, outcome in zip(games, await try_calls(remote, calls, NAMES), strict=True):
        (a, b), pair = game.cartes_retournees, game.shows_a_pair()
        game.end_pause()
        cases.expect_variables(outcome, _variables(game), COMPARED[pair].filled(a=a, b=b), [a, b])
        cases.expect_value(outcome, pair, ANSWER[pair].filled(a=a, b=b), outcome.call.variables)
    return len(calls)


async def count(remote: Remote) -> int:
    games = [game for game in _positions() if not game.cartes_retournees]
    found = [game for game in games if game.nb_paires_trouvees]
    calls = [
        Call("compter_paire", [], {**_variables(g), "nb_paires_trouvees": g.nb_paires_trouvees - 1})
        for g in found
    ]
    for game, outcome in zip(found, await try_calls(remote, calls, NAMES), strict=True):
        why = ONE_MORE.filled(n=game.nb_paires_trouvees - 1)
        cases.expect_variables(outcome, _variables(game), why)

    calls = [Call("partie_finie", [], _variables(game)) for game in games]
    for game, outcome in zip(games, await try_calls(remote, calls, NAMES), strict=True):
        pairs, over = len(game.motifs_cartes) // 2, game.is_over()
        why = PROGRESS.filled(n=game.nb_paires_trouvees, pairs=pairs, over=str(over))
        cases.expect_value(outcome, over, why)
        cases.expect_variables(outcome, _variables(game), ONLY_ANSWERS)
    return len(found) + len(games)


async def restart(remote: Remote) -> int:
    under_way = _played([1, 2, 3, 1, 3, 2], [0, 3, 1])
    sizes = [*range(1, 13), 32, *[6] * 10]
    calls = [Call("nouvelle_partie", [pairs], _variables(under_way)) for pairs in sizes]
    deals = []
    for pairs, outcome in zip(sizes, await try_calls(remote, calls, NAMES), strict=True):
        deals.append(motifs := outcome.variables["motifs_cartes"])
        if why := _deck_fault(motifs, pairs):
            message = BAD_DEAL.filled(call=str(outcome.call), found=cases.shown(motifs), why=why)
            raise cases.failure(outcome, message, cases.shadow_note(outcome, "motifs_cartes"))
        fresh = _variables(Memory(_numbers(motifs) or []))
        cases.expect_variables(outcome, fresh, FRESH.filled(n=2 * pairs))
    if all(deal == deals[-1] for deal in deals[-10:]):
        message = SAME_DEAL.filled(call=str(outcome.call))
        raise cases.failure(outcome, message, [KEEP_THE_RESULT], _laid_out(deals[-1]))
    return len(calls)


def _numbers(value: object) -> list[int] | None:
    return value if isinstance(value, list) and all(type(n) is int for n in value) else None


def _deck_fault(value: object, pairs: int) -> Text | None:
    motifs = _numbers(value)
    if motifs is None:
        return A_LIST
    copies = Counter(motifs)
    for motif in copies:
        if not 1 <= motif <= pairs:
            return STRANGER.filled(motif=str(motif), pairs=pairs)
    for motif in range(1, pairs + 1):
        if copies[motif] != 2:
            return TWICE.filled(motif=motif, n=copies[motif])
    return None


def _laid_out(motifs: object) -> Variables:
    """A scene with these cards face up."""
    return {"motifs_cartes": motifs}


def _variables(game: Memory) -> dict[str, object]:
    return {name: copy(getattr(game, name)) for name in NAMES}


def _copy(game: Memory) -> Memory:
    twin = Memory(game.motifs_cartes)
    twin.etats_cartes, twin.cartes_retournees = [*game.etats_cartes], [*game.cartes_retournees]
    # Our rules count a pair as its second card turns; a pupil's, once it has left the table.
    twin.nb_paires_trouvees = game.etats_cartes.count(REMOVED) // 2
    return twin


def _played(motifs: list[int], cards: list[int]) -> Memory:
    game = Memory(motifs)
    for card in cards:
        game.turn_card(card)
    return _copy(game)


def _positions() -> Iterator[Memory]:
    """Every position of a few seeded games, from one pair to ten."""
    for number, pairs in enumerate([1, 2, 2, 3, 6, 10]):
        chance = Chance(f"workshop {number}")
        game = Memory(chance.shuffled([*range(1, pairs + 1)] * 2))
        yield _copy(game)
        while not game.is_over():
            hidden = [card for card, state in enumerate(game.etats_cartes) if state == FACE_DOWN]
            first, *others = chance.shuffled(hidden)
            # A miss wherever one can be made, then a pair.
            others.sort(key=lambda card: game.motifs_cartes[card] == game.motifs_cartes[first])
            for second in dict.fromkeys([others[0], others[-1]]):
                for card in (first, second):
                    game.turn_card(card)
                    yield _copy(game)
                game.end_pause()
            yield _copy(game)
