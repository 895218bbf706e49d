"""Blackjack's flow during a shoe. Once the player leaves it, this is the usual session."""

from contextlib import suppress
from unicodedata import normalize

from tapis.blackjack.daily.attempts import (
    KEPT,
    LONGEST_TEXT,
    ROUNDS,
    Attempt,
    Played,
    attempt_slot,
    costs_of,
    history,
)
from tapis.blackjack.daily.report import Mistake, Report, report_on
from tapis.blackjack.daily.rivalry import (
    ShoeRivalry,
    address_of,
    read_challenge,
    rivalry_of,
    write_challenge,
)
from tapis.blackjack.odds import Work
from tapis.blackjack.practice import Practice
from tapis.blackjack.rules import Rules
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.table import Table
from tapis.duels import Duel, Sender, write_duel
from tapis.links import Link
from tapis.saves import Damaged
from tapis.under_way import Note, UnderWay
from tapis.visit import DOUBLE_TAP_MS

LAST_ROUND_MS = 2500
"""How long the last round stays before the result comes by itself."""


class ShoeSession(BlackjackSession):
    attempt: Attempt | None = None
    report: Report | None = None  # While the result is on screen.
    _mistake: Mistake | None = None  # The one that is being played again.
    _has_ended = False  # The result is due, as soon as every round is judged.
    _surprised_until = 0.0
    _rivalry: ShoeRivalry | None = None
    has_damaged_duel = is_own_link = False

    def _open(self, link: Link, cards: list[int] | None) -> None:
        text = link.read("shoe", self._read_text)
        if text is None:
            super()._open(link, cards)
            return
        if cards:
            link.ignore("cards")
        sent = (link.values.get(name, "") for name in ("challenge", "duel"))
        challenge, duel, mine, self.is_own_link = Sender(self.visit).open(*sent)
        try:
            self._enter(self._new_try(text)._replace(challenge=challenge, duel=duel), mine)
        except Damaged:
            self.has_damaged_duel = True
            self._enter(self._new_try(text))

    @property
    def practice_kind(self) -> str | None:
        if self.attempt is None:
            return super().practice_kind
        return "mistake" if self._mistake else "shoe"

    @property
    def rivalry(self) -> ShoeRivalry | None:
        known, mine = self._rivalry, self.attempt
        return ShoeRivalry(mine, known.duel, known.rival) if known and mine else None

    @property
    def is_last_round(self) -> bool:
        return bool(self.attempt and len(self.attempt.rounds) == ROUNDS)

    @property
    def is_too_soon(self) -> bool:
        """The result has just come by itself, under a finger that was aiming at the table."""
        return self.visit.now() < self._surprised_until

    def again(self) -> None:
        if self.attempt is None:
            super().again()
        elif not self.catch_up() and self.scene.phase is Phase.OVER:
            if self.is_last_round:
                self._resume(self.attempt)
            else:
                self._keep(self.attempt.with_round(len(self.attempt.rounds), Played([])))
                self._lay(self.attempt.table(len(self.attempt.rounds) - 1), reveal=True)

    def leave(self) -> None:
        if self.attempt and self._mistake:
            self._resume(self.attempt)
        else:
            super().leave()

    def try_again(self) -> None:
        if self.attempt and self.report:
            self._begin(self._new_try(self.attempt.text))

    def next_deal(self) -> None:
        """After a reply: the duel's next shoe, to play and send."""
        if self.rivalry and self.report:
            duel = self.rivalry.standing
            self._enter(self._new_try(duel.next_deal)._replace(duel=write_duel(duel)))

    def challenge(self) -> str:
        """The query of a link for a rival, once the shoe is over."""
        assert self.attempt
        held = self.rivalry.duel if self.rivalry else Duel(self.attempt.id[:8])
        duel = Sender(self.visit).send(held, self.attempt.challenge)
        self._drop_note(self.attempt)
        return address_of(self.attempt._replace(challenge=write_challenge(self.attempt), duel=duel))

    def replay_mistake(self, mistake: Mistake) -> None:
        """With the same cards, from just before the decision. The score stays as it was."""
        if self.attempt and self.report:
            self._mistake, self.report = mistake, None
            moves = self.attempt.rounds[mistake.round].moves[: mistake.place]
            self._lay(self.attempt.table(mistake.round, moves), given=mistake.place)

    def practise(self, table: Table, asked: list[int] | None) -> None:
        self.attempt = self.report = None
        super().practise(table, asked)

    def catch_up(self) -> bool:
        if self.attempt is None:
            return super().catch_up()
        latest, known = self._slot.load(), self.attempt
        if latest is None and known.is_untouched and not self._tries(known.text):
            return False
        if latest is None:  # Another tab has begun first, or the player's results have been erased.
            new = self._new_try(known.text)
            self._enter(known._replace(number=new.number) if known.is_untouched else new)
            return True
        if latest.moves == known.moves:
            self.attempt = latest._replace(challenge=known.challenge, duel=known.duel)
            return False
        self._resume(latest)
        return True

    def judge(self) -> Work[None]:
        """Judge the rounds that are over, as they come, so that the result is ready at once."""
        for number in range(ROUNDS):
            attempt = self.attempt  # The player goes on meanwhile.
            if attempt and number < len(attempt.rounds) and attempt.rounds[number].costs is None:
                table = attempt.table(number)
                if table.round and not table.legal_moves:
                    judged = Played(table.round.moves, (yield from costs_of(table)))
                    if self.catch_up() or not self.attempt or self.attempt.id != attempt.id:
                        return
                    self._keep(self.attempt.with_round(number, judged))
        if self.attempt and self._has_ended and not (self.report or self._mistake):
            self.report = report_on(self.attempt)
            self.refresh()

    def _read_text(self, text: str) -> str:
        if len(text := normalize("NFC", text)) > LONGEST_TEXT:
            raise ValueError(text)
        return text or self.visit.today

    def _tries(self, text: str) -> list[Attempt]:
        shoe = text, self.stored.rules
        tries = [each for each in history(self.visit.storage) if (each.text, each.rules) == shoe]
        return sorted(tries, key=lambda each: each.number, reverse=True)

    def _new_try(self, text: str) -> Attempt:
        visit, number = self.visit, 1 + max((each.number for each in self._tries(text)), default=0)
        rules, now = self.stored.rules, int(visit.clock())
        return Attempt(visit.new_seed(), text, rules, now, number, [Played([])])

    def _enter(self, new: Attempt, sent: str = "") -> None:
        """Go on with the latest try. A duel is fought with the first, or the one `sent`."""
        tries, rivalry = self._tries(new.text), rivalry_of(new)
        if sent:
            new = read_challenge(sent, new)
            tries = [each for each in tries if (each.number, each.moves) == (new.number, new.moves)]
        for earlier in tries[-1:] if rivalry else tries[:1]:
            self._slot = attempt_slot(earlier.id, self.visit.storage)
            if attempt := self._slot.load():
                if rivalry and (new.challenge or not attempt.challenge):
                    self._keep(attempt := attempt._replace(challenge=new.challenge, duel=new.duel))
                self._resume(attempt)
                return
        self._begin(new)

    def _begin(self, attempt: Attempt) -> None:
        self._slot = attempt_slot(attempt.id, self.visit.storage)
        self._keep(attempt)
        self._resume(attempt)

    def _resume(self, attempt: Attempt) -> None:
        table = attempt.table(len(attempt.rounds) - 1)
        self.attempt, self._mistake, self.report = attempt, None, report_on(attempt)
        self._has_ended = self.is_last_round and not table.legal_moves
        self._rivalry = None
        with suppress(Damaged):
            self._rivalry = rivalry_of(attempt)
        self._set_address()
        self._lay(table)

    def _keep(self, attempt: Attempt) -> None:
        self.attempt, storage, before = attempt, self.visit.storage, self._slot.load()
        if attempt.is_untouched and not before:
            return
        for old in [] if before else history(storage)[KEPT - 1 :]:
            attempt_slot(old.id, storage).erase()
        self._slot.save(attempt)
        address = f"blackjack.html{address_of(attempt)}"
        if not attempt.score:
            UnderWay(storage).note(Note("shoe", address))
        elif before and not before.score:
            self._drop_note(attempt)
            if attempt.duel:
                UnderWay(storage).note(Note("duel", address))

    def _drop_note(self, attempt: Attempt) -> None:
        notes = UnderWay(self.visit.storage)
        for note in notes.notes:
            if note.address == f"blackjack.html{address_of(attempt)}":
                notes.drop(note.kind)

    def _lay(self, table: Table, given: int = 0, reveal: bool = False) -> None:
        self.practice = Practice(self.visit.tab, [], given, table)
        self._show(table, len(table.round.bank) - 1 if reveal and table.round else 0)

    def _changed(self, table: Table) -> None:
        if not (self.attempt and self.practice and table.round):
            super()._changed(table)
            return
        if not self._mistake:
            number = len(self.attempt.rounds) - 1
            self._keep(self.attempt.with_round(number, Played([*table.round.moves])))
        self._lay(table, self.practice.given, reveal=True)

    def _show(self, table: Table, unshown: int = 0, empty: bool = False) -> None:
        super()._show(table, unshown, empty)
        if self.is_last_round and self.scene.phase is Phase.OVER and not self._has_ended:
            self.visit.timer.start(LAST_ROUND_MS, self._end_by_itself)

    def _end_by_itself(self) -> None:
        self._surprised_until = self.visit.now() + DOUBLE_TAP_MS
        self.again()

    def _go_to(self, rules: Rules | None) -> None:
        self.attempt = self.report = None
        super()._go_to(rules)

    def _set_address(self) -> None:
        if self.attempt:
            self.address = address_of(self.attempt)
        else:
            super()._set_address()
