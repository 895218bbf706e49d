"""The steps of a whole shoe. The learner sits last, and so sees every other hand before playing.

A step's `lasts` is in beats, the time that a card takes. `ShoeRun` sets the pace.
"""

from collections.abc import Callable
from functools import partial

from tapis.blackjack.cards import DECK, value
from tapis.blackjack.moves import Move, Outcome
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.review import Replay, Situation
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules
from tapis.blackjack.shoe import behind_cut_card, tag
from tapis.blackjack.training.counting import ASK_RUNNING, ASK_TRUE, pad, signed
from tapis.blackjack.training.seats import Seats
from tapis.blackjack.training.shoe_grading import (
    STAKE_IN_CHIPS,
    Count,
    Decision,
    Part,
    mark_bet,
    mark_running,
    mark_true,
)
from tapis.blackjack.training.shoe_saves import Shoe
from tapis.blackjack.training.steps import FACE_DOWN, NEXT, Marking, Step, Steps
from tapis.chance import Chance
from tapis.texts import Text

_FRESH = Text("Sabot neuf : le compte part de 0.", "A fresh shoe: the count starts from 0.")
_CUT = Text("Fin du sabot. Quel est le compte courant ?", "End of the shoe. The running count?")
_BET = Text("Combien misez-vous ?", "How much do you bet?")
_PLAY = Text("Vous avez {total}.", "You have {total}.")
_OFFER = Text("Assurance ?", "Insurance?")
_WATCH = Text("Comptez les cartes.", "Count the cards.")
_ENDS = {
    Outcome.WIN: Text("Gagné : {net}. Comptez tout.", "You win: {net}. Count every card."),
    Outcome.TIE: Text("Égalité. Comptez toutes les cartes.", "A tie. Count every card."),
    Outcome.LOSS: Text("Perdu : {net}. Comptez tout.", "You lose: {net}. Count every card."),
}
_BEATS_TO_LOOK = 3

Misplayed = Callable[[Replay, Situation | None], None]


class Dealer:
    """`misplayed` is told of each wrong move, and of the departure that it missed, if any."""

    def __init__(self, rules: Rules, shoe: Shoe, misplayed: Misplayed) -> None:
        self._rules, self._shoe, self._misplayed = rules, shoe, misplayed
        self._me, self._used = shoe.habits.others, 0
        self.round = self.bet = 0
        self.running = 0  # Of the cards in the tray.

    def steps(self) -> Steps:
        chance, cards = Chance(self._shoe.id), self._shoe.cards
        known, changes, asked = 0, list[int](), 0
        yield self._bare(_FRESH, [NEXT])
        while self._used <= len(cards) - behind_cut_card(self._rules.decks):
            self.round, self.bet, count = self.round + 1, 0, self._count([])
            if len(changes) > (self._me < 2) + chance.below(3):
                if (asked := asked + 1) % 2:
                    mark = partial(mark_running, known, changes)
                    yield self._bare(ASK_RUNNING, pad(self.running), mark)
                else:
                    yield self._bare(ASK_TRUE, pad(count.true), partial(mark_true, count))
                known, changes = self.running, []
            ramp = self._shoe.habits.ramp
            bets = [str(STAKE_IN_CHIPS * stakes) for stakes in sorted(set(ramp))]
            step = self._bare(_BET, bets, partial(mark_bet, count, ramp))
            self.bet = int((yield step._replace(is_bet=True)))
            seats = Seats(self._rules, cards, self._used, self._me + 1)
            yield from self._play(seats)
            changes = [*changes, sum(map(tag, seats.face_up))]
            self._used, self.running = seats.used, self.running + changes[-1]
        self.bet = 0
        yield self._bare(_CUT, pad(self.running), partial(mark_running, known, changes))

    def _play(self, seats: Seats) -> Steps:
        yield from self._deal(seats)
        for seat in range(self._me + 1):  # Insurance is offered to all before anyone plays.
            if Move.INSURE in seats.games[seat].legal_moves:
                yield from self._move(seats, seat)
        for seat in range(self._me + 1):
            while seats.games[seat].legal_moves:
                yield from self._move(seats, seat)
        table, mine = self._table(seats), seats.games[self._me]
        for shown in range(2, len(seats.bank) + 1):
            yield table._replace(bank=seats.bank[:shown], fresh=seats.bank[shown - 1 : shown])
        assert mine.outcome and mine.net is not None
        prompt = _ENDS[mine.outcome].filled(net=signed(mine.net * self.bet // STAKE))
        yield table._replace(
            prompt=prompt, choices=[NEXT], bank=seats.bank, lasts=_BEATS_TO_LOOK + self._me
        )

    def _deal(self, seats: Seats) -> Steps:
        table, count = self._table(seats), self._me + 1
        firsts = [game.hands[0].cards for game in seats.games]
        for dealt in range(1, 2 * count + 2):  # A card for each seat, the bank's, then a second.
            sizes = [(dealt > seat) + (dealt > count + 1 + seat) for seat in range(count)]
            *others, mine = [[cards[:size]] for cards, size in zip(firsts, sizes, strict=True)]
            fresh = self._shoe.cards[(self._used + dealt - 1) % len(self._shoe.cards)]
            bank = [seats.up] * (dealt > count)
            yield table._replace(hands=mine, others=others, bank=bank, fresh=[fresh])

    def _move(self, seats: Seats, seat: int) -> Steps:
        game, rules = seats.games[seat], self._rules
        if seat == self._me:
            move = Move((yield self._question(seats)))
        else:
            hand = [value(card) for card in game.hand.cards]
            move = chart_for(rules).move(rules, hand, game.up, game.legal_moves)
        before = sum(len(hand.cards) for hand in game.hands)
        seats.play(seat, move)
        game = seats.games[seat]
        after = sum(len(hand.cards) for hand in game.hands)
        if after > before:
            fresh = game.dealt[before + 1 + rules.peek : after + 1 + rules.peek]
            yield self._table(seats)._replace(fresh=fresh)

    def _question(self, seats: Seats) -> Step:
        game = seats.games[self._me]
        decision = Decision(game, self._count(seats.face_up), self._shoe.indices)
        hand = Replay([*game.dealt], [*game.moves], game.funds)

        def mark(choice: str) -> Marking:
            marking = decision.mark(choice)
            if not marking.right:
                self._misplayed(hand, decision.cell if marking.part == Part.DEPARTURES else None)
            return marking

        is_offer = Move.INSURE in game.legal_moves
        return self._table(seats)._replace(
            prompt=_OFFER if is_offer else _PLAY.filled(total=game.total(game.hand.cards)),
            choices=game.legal_moves,
            mark=mark,
            active=game.active if len(game.hands) > 1 else None,
            lasts=0,
        )

    def _count(self, on_table: list[int]) -> Count:
        unseen = len(self._shoe.cards) - self._used - len(on_table)
        return Count(self.running + sum(map(tag, on_table)), unseen, self._rules.decks)

    def _table(self, seats: Seats) -> Step:
        *others, mine = [[[*hand.cards] for hand in game.hands] for game in seats.games]
        bank = [seats.up] + [FACE_DOWN] * self._rules.peek
        return self._bare(_WATCH, [])._replace(hands=mine, others=others, bank=bank, lasts=1)

    def _bare(
        self, prompt: Text, choices: list[str], mark: Callable[[str], Marking] | None = None
    ) -> Step:
        tray = self._used / len(DECK), self._rules.decks
        return Step(prompt, choices, mark, tray=tray, round=self.round, bet=self.bet)
