"""The settings dialog: a table waits for « Jouer », and preferences act at once."""

from tapis.blackjack.request import write_request
from tapis.blackjack.session import BlackjackSession
from tapis.web.blackjack.views import controls
from tapis.web.chart.rules_form import make_rules_form
from tapis.web.dom import find, write_form
from tapis.web.events import listen, on_action
from tapis.web.settings_dialog import SettingsDialog
from tapis.web.view import view


async def mount(session: BlackjackSession) -> None:
    def open_settings() -> None:
        form.open(session.table.rules, session.options.own_rules)
        link_training()
        for selector in ("#new-table h3", "#new-table .tools"):  # A shoe is played without help.
            view(selector).mark("hidden", session.practice_kind in ("shoe", "match"))
        write_form(find("#options"), session.options._asdict())
        dialog.open()

    def read_again() -> None:
        session.read_again()
        write_form(find("#options"), session.options._asdict())

    def link_training() -> None:
        view("#to-training").mark("href", f"training.html{write_request(form.rules)}")

    def take_shown_table() -> None:
        if dialog.has_changes:
            session.sit(form.rules)
            dialog.accept()

    def start() -> None:
        session.sit(form.rules)
        dialog.confirm()
        controls.focus_next(session.scene)

    form = await make_rules_form(find("#new-table"), link_training)
    dialog = SettingsDialog("#new-table", read_again)
    on_action("settings", open_settings)
    on_action("start", start)
    listen(find("#new-table .tools"), "click", lambda _: take_shown_table())
    listen(
        find("#options"), "change", lambda e: session.choose(**{e.target.name: e.target.checked})
    )
