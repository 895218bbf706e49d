"""Blackjack's flow during a match. Once the players leave it, this is the usual session."""

from tapis.blackjack.moves import Outcome
from tapis.blackjack.practice import Practice
from tapis.blackjack.request import write_request
from tapis.blackjack.rules import Rules
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.stored import Stored
from tapis.blackjack.table import Table
from tapis.blackjack.together.match import Match, matches_slot
from tapis.chance import Chance
from tapis.links import Link
from tapis.seats import MOST_SEATS, Keys, Seating
from tapis.under_way import Note, UnderWay
from tapis.visit import Tap, Visit

DOUBLE_PRESS_MS = 400


class MatchSession(BlackjackSession):
    match: Match | None = None
    _tapped_for = -1  # The seat whose turn it was at the last tap.
    _key: tuple[int, float] | None = None  # Whose turn it was at the last key press, and when.

    def __init__(self, visit: Visit, link: Link) -> None:
        self._seating, self._slot = Seating(visit), matches_slot(visit.storage)
        self._count = _read_players(link)
        super().__init__(visit, link)

    def _open(self, link: Link, cards: list[int] | None) -> None:
        if self._count < 2:
            super()._open(link, cards)
            return
        self._asked = cards or []
        self._join(self._seating.keys_for(self._count))

    @property
    def practice_kind(self) -> str | None:
        return "match" if self.match else super().practice_kind

    @property
    def can_replay(self) -> bool:
        return bool(self.match.link) if self.match else super().can_replay

    def again(self) -> None:
        if self.match is None:
            super().again()
        elif not self.catch_up() and self.scene.phase is Phase.OVER:
            if self.match.link:
                self._asked = []
                self._join(self.match.keys, first=1)
                self._set_address()
                self.refresh()
            else:
                self.match.deal(self._chance())
                self._changed(self.match)

    def replay(self) -> None:
        if self.match is None:
            super().replay()
        elif self.match.link and self.scene.phase is Phase.OVER:
            self.match.deal_practice(self.match.cards, self._chance())
            self._changed(self.match)

    def accepts(self, tap: Tap, action: str, by_finger: bool) -> bool:
        """Nor the second half of a double tap, once the first has passed the turn."""
        turn = self.match.round.active if self.match and self.match.round else -1
        if by_finger and turn != self._tapped_for and tap.repeats(self._tap):
            return False
        self._tapped_for = turn
        return super().accepts(tap, action, by_finger)

    def accepts_key(self, time: float) -> bool:
        """Not a quick second press, once the first has passed the turn or ended the round."""
        if not (self.match and (round := self.match.round)):
            return True
        turn = round.active if round.legal_moves else -1
        if self._key and turn != self._key[0] and time - self._key[1] < DOUBLE_PRESS_MS:
            return False
        self._key = turn, time
        return True

    def practise(self, table: Table, asked: list[int] | None) -> None:
        self.match, self.seats = None, []
        super().practise(table, asked)

    def catch_up(self) -> bool:
        if self.match is None:
            return super().catch_up()
        self.seats = self._seating.seats(self.match.keys)
        latest = self._stored_match(self.match.keys, self.match.link)
        if latest and latest.write() != self.match.write():
            self._lay(latest)
        elif not latest and self.match is not self._unplayed:  # The results have been erased.
            self._join(self.match.keys)
        else:
            return False
        return True

    def _stored_match(self, keys: Keys, link: str) -> Match | None:
        current, matches = self._seating.current, reversed(self._slot.load() or [])
        return next(
            (m for m in matches if (current(m.keys), m.link) == (current(keys), link)), None
        )

    def _join(self, keys: Keys, first: int = 0) -> None:
        """These people's match, where they left it. A new one is stored at its first move."""
        link = f"{self.visit.tab}{write_request(None, self._asked)}" if self._asked else ""
        match = self._stored_match(keys, link)
        if match is None:
            self._unplayed = match = Match(keys, link)
            match.number = first
            match.deal_practice(self._asked, Chance(f"{self.visit.tab}/{first}"))
            if first:
                self._keep(match)
        self._lay(match)

    def _keep(self, match: Match) -> None:
        old = self._stored_match(match.keys, match.link)
        self._slot.save([*(each for each in self._slot.load() or [] if each is not old), match])
        self._unplayed = None

    def _changed(self, table: Table) -> None:
        if not isinstance(table, Match) or not table.round:
            super()._changed(table)
            return
        self._keep(table)
        if not table.link:
            self._credit(table.round.outcomes)
            notes = UnderWay(self.visit.storage)
            if table.winners:
                notes.drop("match")
            elif table.round.moves:
                notes.note(Note("match", f"blackjack.html?players={len(table.keys)}"))
        self._lay(table, len(table.round.bank) - 1)

    def _credit(self, outcomes: list[Outcome]) -> None:
        """A finished round counts at each player's own classic table."""
        for seat, outcome in zip(self.seats, outcomes, strict=False):
            if seat.storage:
                own = Stored(None, seat.storage).table
                if (table := own.load()) is None:
                    (table := Table()).deal(self._chance())
                table.earlier[outcome] += 1
                own.save(table)

    def _lay(self, match: Match, unshown: int = 0) -> None:
        self.match, self.seats = match, self._seating.seats(match.keys)
        self.practice = Practice(self.visit.tab, [], 0, match)
        self._show(match, unshown)

    def _go_to(self, rules: Rules | None) -> None:
        self.match, self.seats = None, []
        super()._go_to(rules)

    def _set_address(self) -> None:
        if self.match is None:
            super()._set_address()
        else:
            cards = ",".join(map(str, self._asked))
            self.address = f"?players={self._count}" + f"&cards={cards}" * bool(cards)


def _read_players(link: Link) -> int:
    """How many it seats, or 0. Any number means the classic game."""
    count = link.integer("players", 1, MOST_SEATS) or 0
    if count:
        if link.values.get("rules", "classic").strip().lower() != "classic":
            link.ignore("rules")
        link.values["rules"] = "classic"
    return count
