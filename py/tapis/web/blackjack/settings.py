"""The settings dialog: the rules of the table, and the options."""

from functools import cache

from tapis.blackjack.request import read_request
from tapis.blackjack.rules import PRESETS, Rules, describe
from tapis.links import Link, query
from tapis.web import shell
from tapis.web.blackjack.page import BlackjackPage
from tapis.web.dom import find, mark, read_form, write_form
from tapis.web.events import Event, listen, on_action


def open_settings(page: BlackjackPage) -> None:
    _bind(page)
    write_form(find("#new-table"), {"rules": describe(page.table.rules)[0]})
    _show_rules(page.table.rules)
    write_form(find("#options"), page.options._asdict())
    shell.open_dialog("#settings")


@cache
def _bind(page: BlackjackPage) -> None:
    on_action("start", lambda: _start(page))
    listen(find("#presets"), "change", _choose_preset)
    listen(find("#options"), "change", lambda event: _set_option(page, event))


def _choose_preset(event: Event) -> None:
    _show_rules(PRESETS[event.target.value])


def _show_rules(rules: Rules | None) -> None:
    mark(find("#changes"), "hidden", rules is None)
    if rules:
        write_form(find("#changes"), rules._asdict())


async def _start(page: BlackjackPage) -> None:
    await page.sit(read_request(Link(query(read_form(find("#new-table"))))).rules)
    find("#settings").close()


def _set_option(page: BlackjackPage, event: Event) -> None:
    page.choose(**{event.target.name: event.target.checked})
    page.draw()
