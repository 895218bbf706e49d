"""Blackjack's flow: which table, which round, what a press means now, and what comes next."""

from functools import partial
from typing import Any

from tapis.blackjack.casino_table import CHIPS, LEAST_BET
from tapis.blackjack.moves import Move
from tapis.blackjack.options import Options
from tapis.blackjack.practice import Practice
from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.rules import PRESETS, Rules
from tapis.blackjack.scene import Phase, Scene, scene_of
from tapis.blackjack.stored import Stored, options_slot, tables_played
from tapis.blackjack.table import Table
from tapis.chance import Chance
from tapis.links import Link
from tapis.refusal import Refusal
from tapis.seats import Seat
from tapis.sessions import BaseSession
from tapis.texts import Text
from tapis.visit import Tap, Visit

BANK_PACE_MS = 600
CHIP = "bet-"  # The start of a chip's action.

TOO_LITTLE = Text(
    "La mise minimale est de {n} : ajoutez un jeton.", "The least bet is {n}: add a chip."
).filled(n=LEAST_BET)


class BlackjackSession(BaseSession):
    def __init__(self, visit: Visit, link: Link) -> None:
        self.visit = visit
        super().__init__()
        self._options = options_slot(visit.storage)
        self.options = (self._options.load() or Options()).keeping_own_rules()
        self.practice: Practice | None = None
        self.scene: Scene = scene_of(Table())  # What the table shows now.
        self.news: tuple[list[int], list[int]] = [], []  # The cards that have just appeared.
        self.seats: list[Seat] = []  # Those who share the table, in a match.
        self._unplayed: Table | None = None  # Dealt as the page opened, and not stored.
        self._stores: dict[Rules | None, Stored] = {}
        self._chips: dict[Rules | None, int] = {}  # Chosen at each table, and not yet bet.
        self._tap: Tap | None = None
        self._tapped, self._by_finger = "", False  # Its button, and what made it.
        self._link_has_coach = "coach" in link.values

        rules, cards, coach = read_request(link, self.options.rules)
        if coach is not None:
            self.options = self.options._replace(coach=coach)
        self.stored = self._store_for(rules)
        self._open(link, cards)

    def _open(self, link: Link, cards: list[int] | None) -> None:
        """Looking stores nothing: the tab's name deals the same cards again after a reload."""
        visit = self.visit
        practice = self.stored.practice_of(visit.tab) if visit.reloaded else None
        if practice and practice.asked == cards:
            self.practice = practice
            self._show(practice.table)
        elif cards:
            table = self.stored.new_table()
            table.deal_practice(cards, Chance(visit.tab))
            self.practice = Practice(visit.tab, cards, 0, table)
            self._show(table, len(table.round.bank) - 1 if table.round else 0)
        else:
            self._take_seat(resume=visit.reloaded)

    @property
    def table(self) -> Table:
        return self.scene.table

    @property
    def is_drilling(self) -> bool:
        return self.practice is not None and self.practice.asked is None

    @property
    def practice_kind(self) -> str | None:
        """Why the round on the table counts for nothing, if it does."""
        return ("drill" if self.is_drilling else "link") if self.practice else None

    @property
    def can_replay(self) -> bool:
        return self.practice_kind == "link"

    @property
    def bet(self) -> int:
        """The chips that were pressed, or else the last bet. Short of it, the highest chip."""
        table = self.table
        wanted = self._chips.get(table.rules, table.bet)
        if wanted in table.legal_bets or wanted < LEAST_BET:
            return wanted
        return max((chip for chip in CHIPS if chip in table.legal_bets), default=table.bet)

    @property
    def has_new_bet(self) -> bool:
        return self.table.rules in self._chips

    def can_add(self, chip: int) -> bool:
        bet = max(LEAST_BET, self._chips.get(self.table.rules, 0) + chip)
        return self.scene.is_betting and bet in self.table.legal_bets

    def choose(self, **changes: Any) -> None:
        """Change some options, here and in storage, where other tabs may have changed others."""
        if changes.get("silent_coach"):  # It is about a coach who is there.
            changes.setdefault("coach", True)
        self._keep_options(changes)
        if "coach" in changes:
            self._set_address()
        self.refresh()

    def add_chip(self, chip: int) -> None:
        """The first one starts a new bet, and the next ones add to it."""
        if self.can_add(chip):
            self._chips[self.table.rules] = self._chips.get(self.table.rules, 0) + chip
            self.refresh()

    def clear_bet(self) -> None:
        self._chips.pop(self.table.rules, None)
        self.refresh()

    def sit(self, rules: Rules | None) -> None:
        """Make this table the usual one, and go to it."""
        own = {} if rules in PRESETS.values() else {"own_rules": rules}
        self.choose(rules=rules, played_last=True, **own)
        self._go_to(rules)

    def leave(self) -> None:
        """From the drill, back to its table. From a link's round, to the usual one, if any."""
        has_usual = (
            self.options.rules or self.options.played_last or tables_played(self.visit.storage)
        )
        self._go_to(self.options.rules if has_usual and not self.is_drilling else self.table.rules)

    def practise(self, table: Table, asked: list[int] | None) -> None:
        """Play a round that counts for nothing, from a link or from the drill."""
        given = len(table.round.moves) if table.round else 0
        self.practice = Practice(self.visit.tab, asked, given, table)
        if asked is None:
            self._set_address()
        self._changed(table)

    def play(self, move: Move) -> None:
        if not self.catch_up() and move in self.scene.legal_moves:
            self.table.play(move)
            self._played()

    def deal(self) -> None:
        if not self.catch_up() and self.scene.phase is Phase.EMPTY:
            self._next_round()

    def again(self) -> None:
        if self.catch_up() or self.scene.phase is not Phase.OVER:
            return
        if self.practice:
            self._go_to(self.table.rules)
        else:
            self._next_round()

    def replay(self) -> None:
        """A link's round once more, with the same cards."""
        if self.practice and self.practice.asked and self.scene.phase is Phase.OVER:
            table = self.stored.new_table()
            table.deal_practice(self.table.cards, self._chance())
            self.practise(table, self.practice.asked)

    def accepts(self, tap: Tap, action: str, by_finger: bool) -> bool:
        """Not the second half of a double tap, on a button that has taken the first one's place.

        A mouse reports its own double clicks, so only a result is guarded longer against it.
        """
        guarded = (by_finger and self._by_finger) or self.scene.phase is Phase.OVER
        is_same = action == self._tapped or all(a.startswith(CHIP) for a in (action, self._tapped))
        if guarded and not is_same and tap.repeats(self._tap):
            return False
        self._tap, self._tapped, self._by_finger = tap, action, by_finger
        return True

    def accepts_key(self, time: float) -> bool:
        """Alone at the table, every key press is the player's own."""
        return True

    def catch_up(self) -> bool:
        """Every tab sits at the same table. True if another has played: a press is then stale."""
        latest = None if self.practice else self.stored.table.load()
        is_new = self.table is self._unplayed or not self.table.round
        if self.practice or latest is self.table or (is_new and not latest):
            return False
        if latest:
            self._show(latest)
        else:  # The results have been reset.
            self._take_seat(resume=False)
        return True

    def read_again(self) -> None:
        """Take the options and the table from storage, after an erasing or its undoing."""
        self.options = (self._options.load() or Options()).keeping_own_rules()
        self._chips.clear()
        self._go_to(self.table.rules)

    def _keep_options(self, changes: dict[str, Any]) -> None:
        self.options = self.options._replace(**changes).keeping_own_rules()
        stored = (self._options.load() or Options()).keeping_own_rules()
        self._options.update(Options(), {"own_rules": stored.own_rules} | changes)

    def _chance(self) -> Chance:
        return Chance(self.visit.new_seed())

    def _store_for(self, rules: Rules | None) -> Stored:
        return self._stores.setdefault(rules, Stored(rules, self.visit.storage))

    def _go_to(self, rules: Rules | None) -> None:
        if self.practice:
            self.stored.keep_practice(self.visit.tab, None)
        self.stored, self.practice = self._store_for(rules), None
        self._set_address()
        self._take_seat(resume=False)

    def _set_address(self) -> None:
        cards = self.practice.asked if self.practice else None
        coach = f"&coach={self.options.coach:d}" * self._link_has_coach
        self.address = write_request(self.stored.rules, cards or ()) + coach

    def _take_seat(self, resume: bool) -> None:
        """A round in progress always goes on. One that is over is shown only to `resume`."""
        table = self.stored.table.load() or self.stored.new_table()
        if table.legal_moves or (table.round and resume) or table.is_broke:
            self._show(table)
        elif table.rules:
            self._show(table, empty=True)
        elif table.round:
            table.deal(self._chance())
            self._changed(table)
        else:
            table.deal(Chance(self.visit.tab))
            self._unplayed = table
            self._show(table)

    def _next_round(self) -> None:
        table = self.table
        if table.is_broke:
            table.refilled = True
            self.stored.table.save(table)
            self._show(table)
        elif self.bet not in table.legal_bets:
            raise Refusal(TOO_LITTLE)
        else:
            table.deal(self._chance(), self.bet)
            self._chips.pop(table.rules, None)
            self._played()

    def _played(self) -> None:
        if not self.practice:
            self._keep_options({"rules": self.table.rules, "played_last": True})
        self._changed(self.table)

    def _changed(self, table: Table) -> None:
        """Every deal and every move ends here. The result is saved before any of it is shown."""
        if self.practice:
            self.stored.keep_practice(self.visit.tab, self.practice)
        else:
            self.stored.keep(table)
            self._unplayed = None
        self._show(table, unshown=len(table.round.bank) - 1 if table.round else 0)

    def _show(self, table: Table, unshown: int = 0, empty: bool = False) -> None:
        before = self.scene
        self.scene = scene_of(table, unshown, bool(self.practice), empty or table.refilled)
        self.news = self.scene.news_since(before)
        self.visit.timer.cancel()
        if unshown:
            self.visit.timer.start(BANK_PACE_MS, partial(self._show, table, unshown - 1))
        self.refresh()
