"""Each visible card's number, its rank and its value, and the totals."""

from typing import ClassVar

from tapis.blackjack.cards import value
from tapis.blackjack.casino import CasinoRound
from tapis.blackjack.classic import Classic
from tapis.blackjack.rounds import ClassicRound
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.together.rules import SharedRound
from tapis.card_names import card_name
from tapis.texts import Text
from tapis.web.events import on_action
from tapis.web.hood import Hood
from tapis.web.view import view

PLAYER = Text("Votre total", "Your total")
BANK = Text("Total de la banque", "The bank's total")
WITH_ACE = Text("{total} (un as vaut 11)", "{total} (an ace counts 11)")


class BlackjackHood(Hood):
    template = "hood-blackjack"
    methods: ClassVar = {
        Classic: ["carte", "reste", "__init__"],
        SharedRound: ["_apply", "_play_bank", "__init__"],
        CasinoRound: ["_apply", "__init__"],
    }

    def __init__(self, session: BlackjackSession) -> None:
        super().__init__(session)
        self.session = session

    def rules(self) -> object:
        round = self.session.scene.round
        return round.game if isinstance(round, ClassicRound) else round

    def draw_state(self) -> None:
        scene = self.session.scene
        lines: list[tuple[object, ...]] = []
        names = [seat.name for seat in self.session.seats] or [PLAYER()] * len(scene.hands)
        hands = zip(names, (hand.cards for hand in scene.hands), strict=True)
        for label, cards in [*hands, (BANK(), scene.bank)]:
            lines += [(card_name(card)(), card, card % 13, value(card)) for card in cards]
            total = scene.total(cards)
            soft = total != sum(map(value, cards))
            lines.append((label, "", "", WITH_ACE(total=total) if soft else total))
        for row, line in zip(view("#hood tbody").fill("hood-card", len(lines)), lines, strict=True):
            row.mark("data-sum", line[1] == "")
            for column, text in enumerate(line, start=1):
                row.part(f":nth-child({column})").write(text)


def mount(session: BlackjackSession) -> None:
    on_action("hood", BlackjackHood(session).toggle)
