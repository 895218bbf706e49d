"""The settings dialog: the rules of the table, and the options."""

from tapis.blackjack.request import read_request
from tapis.blackjack.rules import PRESETS, Rules, describe
from tapis.blackjack.session import Session
from tapis.links import Link, query
from tapis.web import shell
from tapis.web.dom import find, read_form, write_form
from tapis.web.events import Event, listen, on_action
from tapis.web.view import view


def mount(session: Session) -> None:
    on_action("settings", lambda: _open(session))
    on_action("start", lambda: _start(session))
    listen(find("#presets"), "change", _choose_preset)
    listen(
        find("#options"), "change", lambda e: session.choose(**{e.target.name: e.target.checked})
    )


def _open(session: Session) -> None:
    write_form(find("#new-table"), {"rules": describe(session.table.rules)[0]})
    _show_rules(session.table.rules)
    write_form(find("#options"), session.options._asdict())
    shell.open_dialog("#settings")


def _choose_preset(event: Event) -> None:
    _show_rules(PRESETS[event.target.value])


def _show_rules(rules: Rules | None) -> None:
    view("#changes").mark("hidden", rules is None)
    if rules:
        write_form(find("#changes"), rules._asdict())


def _start(session: Session) -> None:
    session.sit(read_request(Link(query(read_form(find("#new-table"))))).rules)
    find("#settings").close()
