"""The ways on from the table: every table that has chips, the shoe of the day, the training."""

from functools import partial

from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.daily.attempts import ROUNDS, history, write_shoe
from tapis.blackjack.daily.names import score_name
from tapis.blackjack.request import write_request
from tapis.blackjack.rules import PRESETS, Rules
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.stored import Stored, tables_played
from tapis.blackjack.training.wording import rules_in_full, table_name
from tapis.texts import Text
from tapis.web import addresses, dialogs, shell
from tapis.web.blackjack.views import controls
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.features import fetch_part
from tapis.web.view import view

_CHIPS, _NO_CHIPS = Text("{n:jeton|jetons}", "{n:chip|chips}"), Text("sans jetons", "no chips")
_OWN = Text("Vos règles · {n:jeton|jetons}", "Your rules · {n:chip|chips}")
_OTHER = Text("Autres règles · {n:jeton|jetons}", "Other rules · {n:chip|chips}")
_NEW = Text(
    "{n} manches à bien jouer, les mêmes pour tous",
    "{n:round|rounds} to get right, the same for all",
)
_BEGUN = Text("En cours : manche {n} sur {all}", "Under way: round {n} of {all}")
_DONE = Text("Fait : {score}", "Done: {score}")


async def mount(session: BlackjackSession) -> None:
    await fetch_part("blackjack-doors")
    tables: list[Rules | None] = []
    on_action("doors", partial(_open, session, tables))
    listen(find("#door-tables"), "click", partial(_sit, session, tables))


def _open(session: BlackjackSession, tables: list[Rules | None]) -> None:
    storage, rules, own = session.visit.storage, session.table.rules, session.options.own_rules
    tables[:] = dict.fromkeys([*PRESETS.values(), own, rules, *tables_played(storage)])
    for number, door in enumerate(view("#door-tables").fill("door-table", len(tables))):
        stored = Stored(tables[number], storage)
        table = stored.table.load() or stored.new_table()
        chips = table.chips if isinstance(table, CasinoTable) else None
        if table.rules in PRESETS.values():
            name, more = (
                table_name(table.rules)(),
                _NO_CHIPS() if chips is None else _CHIPS(n=chips),
            )
        else:
            name = (_OWN if table.rules == own else _OTHER)(n=chips)
            more = rules_in_full(table.rules)()
        door.part("b").write(name)
        door.part("small").write(more)
        door.mark("data-table", number)
        door.mark("aria-current", table.rules == rules and "true")
    _draw_shoe(session)
    view("#door-training").mark("href", f"training.html{write_request(rules)}")
    view("#to-evening").mark("href", f"training.html{write_request(rules or Rules())}&plan=1")
    shell.open_dialog("#doors")


def _draw_shoe(session: BlackjackSession) -> None:
    shoe = session.visit.today, session.table.rules
    line = _NEW(n=ROUNDS)
    for attempt in history(session.visit.storage):
        if (attempt.text, attempt.rules) == shoe and attempt.number == 1:
            score = attempt.score
            line = (
                _DONE(score=score_name(score))
                if score
                else _BEGUN(n=len(attempt.rounds), all=ROUNDS)
            )
    view("#to-shoe small").write(line)
    view("#to-shoe").mark("href", addresses.address(write_shoe(*shoe)))


def _sit(session: BlackjackSession, tables: list[Rules | None], event: Event) -> None:
    if (door := event.target.closest("[data-table]")) and not is_second_tap(event):
        session.sit(tables[int(door.dataset.table)])
        dialogs.close_dialogs()
        controls.focus_next(session.scene)
