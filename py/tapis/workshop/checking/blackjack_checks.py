"""Blackjack's checks. Each tries its smallest cases first, and returns their number."""

from collections.abc import Iterator
from copy import copy

from tapis.blackjack import classic
from tapis.blackjack.cards import DECK, value
from tapis.blackjack.classic import Classic
from tapis.card_names import card_name
from tapis.chance import Chance
from tapis.texts import Text
from tapis.workshop.checking import cases
from tapis.workshop.running.remote import Call, Remote, same
from tapis.workshop.running.verdicts import try_calls

NAMES = ["main_joueur", "main_banque", "manche_finie", "paquet"]  # In the order to report them.
ROUNDS = 60
CARDS_KEPT = 14  # Of a deck: enough for any of these rounds, and short enough to read.

WORTH = Text("le {n} de {suit} vaut {n}", "the {n} of {suit} is worth {n}")
WORTH_BY_RANK = {
    1: Text("l'as de {suit} vaut 1", "the ace of {suit} is worth 1"),
    11: Text("le valet de {suit} vaut 10", "the jack of {suit} is worth 10"),
    12: Text("la dame de {suit} vaut 10", "the queen of {suit} is worth 10"),
    13: Text("le roi de {suit} vaut 10", "the king of {suit} is worth 10"),
}
# Translators: for {suit} in “the ace of {suit} is worth 1”.
SUITS = (
    Text("trèfle", "clubs"),
    Text("carreau", "diamonds"),
    Text("cœur", "hearts"),
    Text("pique", "spades"),
)
ADDS_UP = Text("ces cartes valent {sum}", "these cards are worth {sum}")
EMPTY_HAND = Text("une main vide vaut 0", "an empty hand is worth 0")
HAND_CHANGED = Text(
    "{call} a changé la main en {found} : compter les points ne doit pas toucher aux cartes.",
    "{call} changed the hand to {found}: counting the points must leave the cards alone.",
)
DRAWS = Text(
    "Le joueur avait {before}. La première carte du paquet ({card}) passe dans sa main et le mène "
    "à {after} : {then}",
    "The player had {before}. The deck's first card ({card}) moves to their hand and brings it to "
    "{after}: {then}",
)
GOES_ON = Text("la manche continue.", "the round goes on.")
STAYS = Text(
    "il reste d'office, et c'est à la banque de jouer.", "they must stand, and the bank plays."
)
BUSTS = Text(
    "il a sauté, la manche est finie sans que la banque joue.",
    "they are bust, and the round ends without the bank playing.",
)
BANK_STAYS = Text(
    "Le joueur a {player} et la banque {bank} : elle n'est pas derrière, donc elle ne tire pas, et "
    "la manche est finie.",
    "The player has {player} and the bank {bank}: it is not behind, so it does not draw, and the "
    "round is over.",
)
BANK_DRAWS = Text(
    "Le joueur a {player} et la banque {bank} : elle prend {n:carte|cartes} au début du paquet, "
    "s'arrête à {end}, et la manche est finie.",
    "The player has {player} and the bank {bank}: it takes {n:card|cards} from the start of the "
    "deck, stops at {end}, and the round is over.",
)
PLAYER_BUST = Text(
    'le joueur a dépassé 21 : il faut rendre "banque"',
    'the player is over 21: it should return "banque"',
)
BANK_BUST = Text(
    'la banque a dépassé 21 : il faut rendre "joueur"',
    'the bank is over 21: it should return "joueur"',
)
LEVEL = Text(
    'les totaux sont égaux : il faut rendre "personne"',
    'the totals are equal: it should return "personne"',
)
PLAYER_AHEAD = Text(
    'le joueur est plus près de 21 : il faut rendre "joueur"',
    'the player is closer to 21: it should return "joueur"',
)
BANK_AHEAD = Text(
    'la banque est plus près de 21 : il faut rendre "banque"',
    'the bank is closer to 21: it should return "banque"',
)


async def card_value(remote: Remote) -> int:
    calls = [Call("valeur", [card]) for card in DECK]
    for card, outcome in zip(DECK, await try_calls(remote, calls), strict=True):
        scene = {"main_joueur": [card], "total_joueur": outcome.value}
        cases.expect_value(outcome, value(card), _worth(card), scene)
    return len(calls)


async def hand_total(remote: Remote) -> int:
    hands = [[card] for card in DECK] + [[1, 2], [1, 13], [1, 14]]
    hands += [Chance(f"hand {n}").shuffled(DECK)[: 2 + n // 8] for n in range(48)] + [[]]
    calls = [Call("total", [hand]) for hand in hands]
    for hand, outcome in zip(hands, await try_calls(remote, calls), strict=True):
        points = classic.total(hand)
        terms = " + ".join(str(value(card)) for card in hand)
        why = ADDS_UP.filled(sum=f"{terms} = {points}") if hand else EMPTY_HAND
        if len(hand) == 1:
            why = _worth(hand[0])
        scene = {"main_joueur": hand, "total_joueur": outcome.value}
        cases.expect_value(outcome, points, why, scene)
        if not same(left := outcome.arguments[0], hand):
            message = HAND_CHANGED.filled(call=str(outcome.call), found=cases.shown(left))
            raise cases.failure(outcome, message, scene=scene)
    return len(calls)


async def hit(remote: Remote) -> int:
    games = _positions()
    calls = [Call("carte", [], _variables(game)) for game in games]
    for game, outcome in zip(games, await try_calls(remote, calls, NAMES), strict=True):
        after = _copy(game)
        after.carte()
        points = classic.total(after.player)
        why = DRAWS.filled(
            before=classic.total(game.player),
            card=card_name(game.deck[0]),
            after=points,
            then=GOES_ON if points < 21 else STAYS if points == 21 else BUSTS,
        )
        cases.expect_variables(outcome, _variables(after), why)
    return len(calls)


async def stand(remote: Remote) -> int:
    games = sorted(_positions(), key=lambda game: len(_stood(game).bank))
    calls = [Call("reste", [], _variables(game)) for game in games]
    for game, outcome in zip(games, await try_calls(remote, calls, NAMES), strict=True):
        after = _stood(game)
        drawn = len(after.bank) - len(game.bank)
        player, bank, end = map(classic.total, (game.player, game.bank, after.bank))
        why = (BANK_DRAWS if drawn else BANK_STAYS).filled(
            player=player, bank=bank, n=drawn, end=end
        )
        cases.expect_variables(outcome, _variables(after), why)
    return len(calls)


async def winner(remote: Remote) -> int:
    ends = [(player, bank) for player in range(2, 22) for bank in range(2, player + 10)]
    ends += [(player, bank) for player in range(22, 31) for bank in range(2, 11)]
    calls = [Call("gagnant", end) for end in ends]
    for (player, bank), outcome in zip(ends, await try_calls(remote, calls), strict=True):
        if player > 21:
            expected, why = "banque", PLAYER_BUST
        elif bank > 21:
            expected, why = "joueur", BANK_BUST
        elif player > bank:
            expected, why = "joueur", PLAYER_AHEAD
        else:
            expected, why = ("personne", LEVEL) if player == bank else ("banque", BANK_AHEAD)
        scene = {
            "main_joueur": _hand_worth(player, suit=2),
            "main_banque": _hand_worth(bank, suit=3),
            "total_joueur": player,
            "total_banque": bank,
        }
        cases.expect_value(outcome, expected, why, scene)
    return len(calls)


def _worth(card: int) -> Text:
    suit, rank = divmod(card - 1, 13)
    return WORTH_BY_RANK.get(rank + 1, WORTH).filled(n=rank + 1, suit=SUITS[suit])


def _hand_worth(points: int, suit: int) -> list[int]:
    tens, rest = divmod(points, 10)
    return [13 * suit + rank for rank in [13, 12, 11][:tens] + [rest] * (rest > 0)]


def _variables(game: Classic) -> dict[str, object]:
    return dict(zip(NAMES, [game.player, game.bank, bool(game.outcome), game.deck], strict=True))


def _copy(game: Classic) -> Classic:
    twin = copy(game)
    twin.deck, twin.player, twin.bank = [*game.deck], [*game.player], [*game.bank]
    return twin


def _stood(game: Classic) -> Classic:
    after = _copy(game)
    after.reste()
    return after


def _positions() -> list[Classic]:
    """Every choice that a player meets in seeded rounds, the shortest hands first."""
    return sorted(_choices(), key=lambda game: (len(game.player), classic.total(game.player)))


def _choices() -> Iterator[Classic]:
    for number in range(ROUNDS):
        game = Classic(Chance(f"workshop {number}").shuffled(DECK)[:CARDS_KEPT])
        while game.outcome is None:
            yield _copy(game)
            game.carte()
