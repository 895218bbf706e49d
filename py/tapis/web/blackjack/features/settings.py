"""The settings dialog: a table waits for « Jouer », and preferences act at once."""

from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.rules import PRESETS, Rules
from tapis.blackjack.session import Session
from tapis.links import Link, query
from tapis.web.blackjack.table import controls
from tapis.web.dom import find, read_form, write_form
from tapis.web.events import Event, listen, on_action
from tapis.web.settings_dialog import SettingsDialog
from tapis.web.view import view


def mount(session: Session) -> None:
    def open_settings() -> None:
        _show(session.table.rules)
        find("#changes").open = session.table.rules not in PRESETS.values()
        write_form(find("#options"), session.options._asdict())
        dialog.open()

    def take_shown_table() -> None:
        if dialog.has_changes:
            session.sit(_shown_rules())
            dialog.accept()

    def start() -> None:
        session.sit(_shown_rules())
        dialog.confirm()
        controls.focus_next(session.scene)

    listen(find("#new-table"), "change", _change)
    dialog = SettingsDialog("#new-table", session.read_again)
    on_action("settings", open_settings)
    on_action("start", start)
    listen(find("#new-table .tools"), "click", lambda _: take_shown_table())
    listen(
        find("#options"), "change", lambda e: session.choose(**{e.target.name: e.target.checked})
    )


def _shown_rules() -> Rules | None:
    """The form names every rule, so any casino preset can be its base."""
    form = read_form(find("#new-table"))
    base = "classic" if form["rules"] == "classic" else "france"
    return read_request(Link(query(form | {"rules": base}))).rules


def _change(event: Event) -> None:
    if event.target.value == "custom":
        view("#changes").mark("hidden", False)
        find("#changes").open = True
    else:
        _show(PRESETS[event.target.value] if event.target.name == "rules" else _shown_rules())


def _show(rules: Rules | None) -> None:
    name = next((name for name, preset in PRESETS.items() if preset == rules), "custom")
    write_form(find("#new-table"), {"rules": name, **(rules or Rules())._asdict()})
    view("#changes").mark("hidden", rules is None)
    view("#to-training").mark("href", f"training.html{write_request(rules)}")
