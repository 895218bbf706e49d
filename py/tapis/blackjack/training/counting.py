"""The four exercises that teach the Hi-Lo count, before a whole shoe."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle

from tapis.blackjack.cards import ACE, DECK, TEN, value
from tapis.blackjack.drill import first_decision
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work, finish
from tapis.blackjack.odds.chart import INSURANCE
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.odds.indices import COUNTS, Indices, indices_of, results_at
from tapis.blackjack.review import Replay, Situation
from tapis.blackjack.rounds import Round
from tapis.blackjack.rules import Rules
from tapis.blackjack.shoe import tag
from tapis.blackjack.training import wording
from tapis.blackjack.training.steps import FACE_DOWN, NEXT, Marking, Step, Steps
from tapis.card_names import card_name
from tapis.chance import Chance
from tapis.texts import Text

CARDS = 20
RUNS = (6, 9, 12, 16, 20)
SPEEDS = {"own": 0, "slow": 1500, "medium": 900, "fast": 500}
"""How many milliseconds a card stays. At one's own pace, it stays until a press."""
TRAYS = 10
DEPARTURES = 12
PAD = 10
"""The pad goes this far each side of its middle."""

# Don Schlesinger's "Illustrious 18", the most valuable first, and his four surrenders. Only the
# choice of cells is his: each index is worked out for the table's own rules.
_VALUABLE = [
    *((INSURANCE, ACE), ("hard 16", TEN), ("hard 15", TEN), ("pair 10", 5), ("pair 10", 6)),
    *(("hard 10", TEN), ("hard 12", 3), ("hard 12", 2), ("hard 11", ACE), ("hard 9", 2)),
    *(("hard 10", ACE), ("hard 9", 7), ("hard 16", 9), ("hard 13", 2), ("hard 12", 4)),
    *(("hard 12", 5), ("hard 12", 6), ("hard 13", 3)),
]
_SURRENDERS = [("hard 14", TEN), ("hard 15", 9), ("hard 15", ACE)]

_WORTH = Text("Que vaut cette carte ?", "What is this card worth?")
_TAGS = {
    1: Text("De 2 à 6 : +1.", "2 to 6: +1."),
    0: Text("7, 8 et 9 : 0.", "7, 8 and 9: 0."),
    -1: Text("10, figures et as : −1.", "Tens, court cards and aces: −1."),
}
_CARD_WAS = Text("C'était {n} : {card}.", "It was {n}: {card}.")
_READY = Text("{n} cartes, en partant de 0.", "{n:card|cards}, starting from 0.")
_CARD_OF = Text("Carte {n} sur {all}", "Card {n} of {all}")
_RUNNING, _TRUE = Text("Compte courant", "Running count"), Text("Compte réel", "True count")
ASK_RUNNING = Text("Quel est le compte courant ?", "What is the running count?")
ASK_TRUE = Text("Quel est le compte réel ?", "What is the true count?")
IT_WAS = Text("La réponse était {n}.", "The answer was {n}.")
_SUM = Text(
    "{low:petite carte|petites cartes} à +1, {high:forte|fortes} à −1.",
    "{low:low card|low cards} at +1, {high:high|high} at −1.",
)
_DIVISION = Text(
    "Il reste {left:jeu|jeux} : {running:+} ÷ {left:g} = {true:+.1f}.",
    "{left:deck|decks} left: {running:+} ÷ {left:g} = {true:+.1f}.",
)


def signed(number: int) -> str:
    """
    >>> signed(3), signed(0), signed(-2)
    ('+3', '0', '−2')
    """
    return f"{number:+}".replace("-", "−") if number else "0"


def card_values(chance: Chance) -> Steps:
    for card in chance.shuffled(DECK)[:CARDS]:
        was = _CARD_WAS.filled(n=signed(tag(card)), card=card_name(card))
        mark = partial(_mark_number, tag(card), [was, _TAGS[tag(card)]])
        yield Step(_WORTH, ("-1", "0", "1"), mark, hands=[[card]])


def running_count(chance: Chance, speed: str) -> Steps:
    for length in RUNS:
        cards = chance.shuffled(DECK)[:length]
        yield Step(_READY.filled(n=length), [NEXT], hands=[[FACE_DOWN]])
        for number, card in enumerate(cards, start=1):
            prompt, lasts = _CARD_OF.filled(n=number, all=length), SPEEDS[speed]
            yield Step(prompt, [] if lasts else [NEXT], hands=[[card]], lasts=lasts)
        yield _ask_running(cards)


def tray_parts(decks: int) -> int:
    """The tray is read to a half deck, or to a quarter."""
    return 2 if decks > 2 else 4


def true_count(rules: Rules, chance: Chance) -> Steps:
    """Counters round down, toward zero or to the nearest: each of these is right."""
    parts = tray_parts(rules.decks)
    for _ in range(TRAYS):
        played = (1 + chance.below(rules.decks * parts * 3 // 4)) / parts
        left = rules.decks - played
        most = int(min(7 * left, 6 + 6 * played))  # A count that such a shoe could well have.
        running = chance.pick([n for n in range(-most * 2 // 3, most + 1) if n])
        true = running / left
        why = _DIVISION.filled(
            left=int(left) if left % 1 == 0 else left, running=running, true=true
        )
        mark = partial(_mark_number, true, [IT_WAS.filled(n=signed(round(true))), why])
        yield Step(ASK_TRUE, pad(0), mark, plate=(_RUNNING, running), tray=(played, rules.decks))


def valuable_cells(rules: Rules) -> list[Situation]:
    """Where two cards surrender, hitting against standing is still to be learnt for three."""
    cells = []
    for row, up in _VALUABLE + _SURRENDERS * rules.surrender:
        cells.append(Situation(row, up))
        if (row, up) in _VALUABLE[1:] and chart_for(rules).cell(row, up).startswith("R"):
            cells.append(Situation(row, up, cards=3))
    return cells


def departure(rules: Rules, cell: Situation) -> Work[Indices]:
    return indices_of(_rules_for(rules, cell), cell.row, cell.up, first_hand=not cell.cards)


def _rules_for(rules: Rules, cell: Situation) -> Rules:
    return rules._replace(surrender=False) if cell.cards else rules


def _dealt(rules: Rules, cell: Situation, chance: Chance) -> Round:
    if not cell.cards:
        return first_decision(rules, cell.row, cell.up, chance).round(rules)
    cards, moves, funds = first_decision(rules, "hard 12", cell.up, chance)
    points = int(cell.row.split()[1]) - 12
    third = chance.pick([card for card in DECK if value(card) == points and card not in cards])
    return Replay([*cards, third], [*moves, Move.HIT], funds).round(rules)


def departures(rules: Rules, chance: Chance, missed: Sequence[Situation] = ()) -> Steps:
    """Insurance is always asked, and so are the last cells to be `missed` in a whole shoe.

    A cell whose move never changes at this table never is.
    """
    insurance, *others = valuable_cells(rules)
    again = [*dict.fromkeys(cell for cell in reversed(missed) if cell in others)]
    cells = sorted(chance.shuffled(others), key=lambda cell: cell not in again[: DEPARTURES // 2])
    cells.insert(chance.below(DEPARTURES // 2), insurance)
    asked = 0
    for cell, following in cycle(zip(cells, cells[1:] + cells[:1], strict=True)):
        indices = finish(departure(rules, cell))
        gaps = {
            n: [abs(n - index) for index in indices.counts] for n in range(COUNTS[0], COUNTS[-1])
        }
        clear = [n for n, gap in gaps.items() if gap and 0.6 < min(gap) < 2.6]
        if not clear:
            continue
        count, round = chance.pick(clear), _dealt(rules, cell, chance)
        yield Step(
            wording.situation_name(cell),
            round.legal_moves,
            partial(_mark_departure, rules, cell, indices, count),
            hands=[round.hand.cards],
            bank=round.bank,
            plate=(_TRUE, count),
            prepare=partial(departure, rules, following),
        )
        if (asked := asked + 1) == DEPARTURES:
            return


def _ask_running(cards: list[int]) -> Step:
    tags = [tag(card) for card in cards]
    count = sum(tags)
    why = _SUM.filled(low=tags.count(1), high=tags.count(-1))
    mark = partial(_mark_number, count, [IT_WAS.filled(n=signed(count)), why])
    return Step(ASK_RUNNING, pad(count), mark, hands=[[FACE_DOWN]])


def pad(answer: int) -> list[str]:
    """The pad stays around 0, unless the answer lies beyond it."""
    middle = 0 if abs(answer) <= PAD else round(answer / PAD) * PAD
    return [str(number) for number in range(middle - PAD, middle + PAD + 1)]


def _mark_number(exact: float, lines: list[Text], choice: str) -> Marking:
    right = abs(int(choice) - exact) < 1
    return Marking(right, choice if right else str(round(exact)), () if right else lines)


def _mark_departure(
    rules: Rules, cell: Situation, indices: Indices, count: int, choice: str
) -> Marking:
    best, made = indices.move_at(count), Move(choice)
    if made is best:
        return Marking(True, best)
    worth = finish(results_at(_rules_for(rules, cell), cell.row, cell.up, count, not cell.cards))
    cost = worth[best] - worth[made]
    return Marking(
        False, best, [wording.correction(best, cost), wording.departure_rule(cell, indices)]
    )
