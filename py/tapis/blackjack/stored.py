"""What Blackjack keeps in the browser. docs/reference/blackjack.md describes each format."""

from functools import partial

from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.journal import read_journal, with_round, write_journal
from tapis.blackjack.options import Options, read_options, write_options
from tapis.blackjack.practice import Practice, read_practices, write_practices
from tapis.blackjack.request import read_request
from tapis.blackjack.rules import Rules, label
from tapis.blackjack.table import Table
from tapis.links import Link
from tapis.slots import Slot, Storage


def options_slot(storage: Storage) -> Slot[Options]:
    return Slot("blackjack.options", 3, read_options, write_options, storage)


def tables_played(storage: Storage) -> list[Rules | None]:
    """The rules of each table that has a save, the latest first."""
    prefix = "blackjack.table."
    keys = [key for key in storage.stored_keys() if key.startswith(prefix)]
    keys.sort(key=storage.changed_at, reverse=True)
    names = [key.removeprefix(prefix).partition("~")[0].replace(",", "&") for key in keys]
    return [*dict.fromkeys(read_request(Link(f"rules={name}")).rules for name in names)]


class Stored:
    """Each set of rules has a table of its own, so that changing rules never drops a round."""

    def __init__(self, rules: Rules | None, storage: Storage) -> None:
        self.rules, name, new = rules, label(rules), self.new_table
        self.table = Slot(
            f"blackjack.table.{name}", 3, lambda d: new().read(d), lambda t: t.write(), storage
        )
        self.journal = Slot(f"blackjack.journal.{name}", 1, read_journal, write_journal, storage)
        self._practices = Slot(
            f"blackjack.practice.{name}", 2, partial(read_practices, new), write_practices, storage
        )

    def new_table(self) -> Table:
        return CasinoTable(self.rules) if self.rules else Table()

    def keep(self, table: Table) -> None:
        """Save after a deal or a move. The one that ends a round puts it in the journal."""
        self.table.save(table)
        if not table.legal_moves:
            self.journal.save(with_round(self.journal.load() or [], table))

    def practice_of(self, tab: str) -> Practice | None:
        return next((each for each in self._practices.load() or [] if each.tab == tab), None)

    def keep_practice(self, tab: str, practice: Practice | None) -> None:
        others = [each for each in self._practices.load() or [] if each.tab != tab]
        if practice or self.practice_of(tab):
            self._practices.save([*others, practice] if practice else others)
