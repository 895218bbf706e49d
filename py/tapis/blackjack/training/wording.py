"""Hands, rules and rows of the chart in words, for the coach, the chart and the training."""

from collections.abc import Callable
from itertools import groupby

from tapis.blackjack.cards import ACE
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.chart import COLUMNS, INSURANCE
from tapis.blackjack.odds.indices import COUNTS, Indices
from tapis.blackjack.review import Situation
from tapis.blackjack.rules import PRESETS, Rules, describe
from tapis.texts import Computed, Text, figure, listed

# Translators: an infinitive, for {move} in sentences such as “Better to {move}.”
VERBS = {
    Move.HIT: Text("tirer", "hit"),
    Move.STAND: Text("rester", "stand"),
    Move.DOUBLE: Text("doubler", "double"),
    Move.SPLIT: Text("séparer", "split"),
    Move.SURRENDER: Text("abandonner", "surrender"),
    Move.INSURE: Text("s'assurer", "insure"),
    Move.DECLINE: Text("refuser", "decline"),
}
# Translators: an order, for {do} in sentences such as “{hand}: always {do}.”
_ORDERS = {
    Move.HIT: Text("tirez", "hit"),
    Move.STAND: Text("restez", "stand"),
    Move.DOUBLE: Text("doublez", "double"),
    Move.SPLIT: Text("séparez", "split"),
    Move.SURRENDER: Text("abandonnez", "surrender"),
    Move.INSURE: Text("assurez-vous", "insure"),
    Move.DECLINE: Text("refusez", "decline"),
}
# Translators: a hand. It starts a sentence, or heads a row of the chart.
_ROWS = {
    "total": Text("{n}", "{n}"),
    "hard": Text("{n} dur", "Hard {n}"),
    "soft": Text("{n} souple", "Soft {n}"),
    "pair": Text("Paire de {n}", "Pair of {n}s"),
    "pair 1": Text("Paire d'as", "Pair of aces"),
    INSURANCE: Text("Assurance", "Insurance"),
}
_IN_CARDS = Text("{hand} en {n} cartes", "{hand} in {n:card|cards}")
_AFTER_SPLIT = Text("{hand} après séparation", "{hand} after a split")
_SHORT = Text("{hand}, à court de jetons", "{hand}, short of chips")
_AGAINST = Text("{hand} contre {up}", "{hand} against {up}")
# Translators: the bank's card, for {up} and {ups} after “against”.
_THE_ACE, _RANGE = Text("l'as", "an ace"), Text("{low} à {high}", "{low} to {high}")
_ALWAYS = Text("{hand} : {do} toujours.", "{hand}: always {do}.")
# Translators: “Hard 12: stand against 4, 5 and 6; otherwise hit.”
_ONE_CASE = Text(
    "{hand} : {do} contre {ups} ; sinon {rest}.", "{hand}: {do} against {ups}; otherwise {rest}."
)
# Translators: “Soft 18: double against 3 to 6; stand against 2, 7 and 8; otherwise hit.”
_TWO_CASES = Text(
    "{hand} : {do} contre {ups} ; {do2} contre {ups2} ; sinon {rest}.",
    "{hand}: {do} against {ups}; {do2} against {ups2}; otherwise {rest}.",
)
_THREE_CASES = Text(
    "{hand} : {do} contre {ups} ; {do2} contre {ups2} ; {do3} contre {ups3} ; sinon {rest}.",
    "{hand}: {do} against {ups}; {do2} against {ups2}; {do3} against {ups3}; otherwise {rest}.",
)
_FOUR_CASES = Text(
    "{hand} : {do} contre {ups} ; {do2} contre {ups2} ; {do3} contre {ups3} ; {do4} contre {ups4} "
    "; sinon {rest}.",
    "{hand}: {do} against {ups}; {do2} against {ups2}; {do3} against {ups3}; {do4} against {ups4}"
    "; otherwise {rest}.",
)
_RULE = Text("{subject} : {rule}.", "{subject}: {rule}.")
# Translators: {n}, {low} and {high} are true counts: “stand from +2; otherwise hit”.
_FROM, _BY_COUNT, _ANY_COUNT = (
    Text("{do} dès {n}", "{do} from {n}"),
    Text("{cases} ; sinon {rest}", "{cases}; otherwise {rest}"),
    Text("{do} de {low:+} à {high:+}", "{do} from {low:+} to {high:+}"),
)
_WRONG = Text(
    "Il fallait {move}. Coût : {cost:.1%} de la mise.",
    "Better to {move}. Cost: {cost:.1%} of the bet.",
)
_BARELY_WRONG = Text(
    "Il fallait {move}. Coût : moins de 0,1 %.", "Better to {move}. Cost: under 0.1%."
)

FORCES_A_TIE = Text(
    "À total égal, la banque ne tire pas : rester force l'égalité.",
    "With the same total, the bank does not draw: standing forces a tie.",
)

_TABLES = {
    "classic": Text("Classique", "Classic"),
    "france": Text("France", "France"),
    "vegas": Text("Las Vegas", "Las Vegas"),
}
_CHANGED = Text("{table}, règles modifiées", "{table}, changed rules")
_CLASSIC = Text(
    "un jeu, l'as vaut 1, la banque tire jusqu'à votre total",
    "one deck, an ace is 1, the bank draws up to your total",
)
_DECKS = Text("{n:jeu|jeux}", "{n:deck|decks}")
_PAYS = Text("blackjack payé {win} pour {bet}", "blackjack pays {win} to {bet}")
# Translators: an item in the list of a table's rules.
_CLAUSES = {
    ("h17", False): Text("la banque reste à 17 souple", "the bank stands on soft 17"),
    ("h17", True): Text("la banque tire à 17 souple", "the bank hits soft 17"),
    ("peek", False): Text("pas de carte cachée", "no hole card"),
    ("peek", True): Text("carte cachée vérifiée", "hole card checked"),
    ("double", "any"): Text("double sur toute main", "double any two cards"),
    ("double", "9"): Text("double de 9 à 11", "double 9 to 11 only"),
    ("double", "10"): Text("double sur 10 et 11", "double 10 and 11 only"),
    ("das", False): Text("pas après séparation", "not after a split"),
    ("das", True): Text("même après séparation", "after a split too"),
    ("rsa", False): Text("as séparés une fois", "aces split once"),
    ("rsa", True): Text("as reséparés", "aces resplit"),
    ("surrender", False): Text("pas d'abandon", "no surrender"),
    ("surrender", True): Text("abandon permis", "surrender allowed"),
}


def table_name(rules: Rules | None) -> Text:
    name = _TABLES[describe(rules)[0]]
    return name if rules in PRESETS.values() else _CHANGED.filled(table=name)


def rules_in_full(rules: Rules | None) -> Text:
    if rules is None:
        return _RULE.filled(subject=table_name(rules), rule=_CLASSIC)
    win, bet = rules.pays.split(":")
    clauses = [
        text for (field, choice), text in _CLAUSES.items() if getattr(rules, field) == choice
    ]
    every = [_DECKS.filled(n=rules.decks), _PAYS.filled(win=win, bet=bet), *clauses]
    return _RULE.filled(subject=table_name(rules), rule=listed(every, is_closed=False))


def hand_name(situation: Situation) -> Text:
    kind, _, number = situation.row.partition(" ")
    hand = _ROWS.get(situation.row, _ROWS[kind]).filled(n=number)
    if situation.cards:
        return _IN_CARDS.filled(hand=hand, n=situation.cards)
    return _AFTER_SPLIT.filled(hand=hand) if situation.split else hand


def situation_name(situation: Situation) -> Text:
    return _AGAINST.filled(hand=hand_name(situation), up=_up(situation.up))


def correction(move: Move, cost: float) -> Text:
    return (_WRONG if cost >= 0.001 else _BARELY_WRONG).filled(move=VERBS[move], cost=cost)


def forces_a_tie(rules: Rules | None, total: int, up: int) -> bool:
    """Whether standing does. The classic bank draws only while it is behind."""
    return rules is None and total == up


def row_rule(
    situation: Situation, move_against: Callable[[int], Move], short_of_chips: bool = False
) -> Text:
    """A row of the chart in one line. Hitting, or else standing, is what is left unlisted.

    >>> rule = row_rule(Situation("total 12", 2), lambda up: Move("stand" if 3 < up < 7 else "hit"))
    >>> " ".join(rule().split())
    '12 : restez contre 4, 5 et 6 ; sinon tirez.'
    """
    ups: dict[Move, list[int]] = {}
    for up in COLUMNS:
        ups.setdefault(move_against(up), []).append(up)
    usual = next(move for move in (Move.HIT, Move.STAND, *ups) if move in ups)
    hand = _SHORT.filled(hand=hand_name(situation)) if short_of_chips else hand_name(situation)
    if not (listed_moves := [move for move in ups if move is not usual]):
        return _ALWAYS.filled(hand=hand, do=_ORDERS[usual])
    cases: dict[str, object] = {}
    for move, place in zip(listed_moves, ["", "2", "3", "4"], strict=False):
        cases |= {f"do{place}": _ORDERS[move], f"ups{place}": _ups(ups[move])}
    sentence = (_ONE_CASE, _TWO_CASES, _THREE_CASES, _FOUR_CASES)[len(listed_moves) - 1]
    return sentence.filled(hand=hand, rest=_ORDERS[usual], **cases)


def count_rule(indices: Indices, is_exact: bool = False) -> Text:
    """In the whole numbers that are learnt, unless it `is_exact`."""

    def written(count: float) -> Text:
        return Computed(lambda: figure(count, "+z.1f" if is_exact else "+" if count else ""))

    indices = indices if is_exact else indices.in_whole_counts()
    first, *later = (_ORDERS[move] for move in indices.moves)
    if not later:
        return _ANY_COUNT.filled(do=first, low=COUNTS[0], high=COUNTS[-1])
    steps = [_FROM.filled(do=do, n=written(n)) for do, n in zip(later, indices.counts, strict=True)]
    return _BY_COUNT.filled(cases=listed(steps, is_closed=False), rest=first)


def departure_rule(situation: Situation, indices: Indices) -> Text:
    return _RULE.filled(subject=situation_name(situation), rule=count_rule(indices))


def _up(up: int) -> object:
    return _THE_ACE if up == ACE else up


def _ups(ups: list[int]) -> object:
    """Four or more in a row make a range."""
    items: list[object] = []
    for _, group in groupby(enumerate(ups), lambda placed: placed[1] - placed[0]):
        run = [up for _, up in group]
        items += [_RANGE.filled(low=run[0], high=run[-1])] if len(run) > 3 else map(_up, run)
    return listed(items)
