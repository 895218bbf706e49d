"""What was removed in the last 30 days: only its label shows, since anyone can open this page."""

from time import localtime

from pyscript import window

from tapis.player import UNNAMED
from tapis.players.session import PlayersSession
from tapis.removed import Removal
from tapis.texts import Text, written_date
from tapis.web import messages
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.undo import bring_back
from tapis.web.view import view

KINDS = {
    "player": Text("Joueur", "Player"),
    "work": Text("Travail d'un joueur", "A player's work"),
    "deck": Text("Paquet", "Deck"),
    "lesson": Text("Leçon", "Lesson"),
    "class": Text("Classe", "Class"),
    "pupil": Text("Élève", "Pupil"),
    "assignment": Text("Devoir", "Assignment"),
    "column": Text("Colonne de notes", "Column of marks"),
    "result": Text("Résultat", "Result"),
}
NO_NAME = Text("Sans nom", "Unnamed")
BACK = Text("« {name} » est de retour.", "“{name}” is back.")
EMPTIED = Text("La corbeille est vide.", "The bin is empty.")


def bind(session: PlayersSession) -> None:
    async def undo(event: Event) -> None:
        button = event.target.closest("[data-removed]")
        if button and not is_second_tap(event):
            id = button.dataset.removed
            if removal := session.removed.latest.get(id):
                await bring_back(id)
                _say(BACK(name=_label(removal)))

    def ask(is_asking: bool) -> None:
        view("#removed-sure").mark("hidden", not is_asking)
        view("[data-action=removed-empty]").mark("hidden", is_asking)
        find(f"[data-action={'removed-keep' if is_asking else 'removed-empty'}]").focus()

    def empty() -> None:
        ask(False)
        session.removed.empty()
        session.refresh()
        _say(EMPTIED())

    listen(find("#removed ul"), "click", undo)
    on_action("removed-empty", lambda: ask(True), destroys=True)
    on_action("removed-keep", lambda: ask(False))
    on_action("removed-destroy", empty, destroys=True)
    session.watchers.append(lambda: _draw(session))


def show_if_asked() -> None:
    if window.location.hash == "#removed":
        find("#removed-title").focus()


def _say(words: str) -> None:
    messages.say("", words)
    view("#removed-status").write(words)
    find("#removed-title").focus()


def _label(removal: Removal) -> str:
    return removal.label or (UNNAMED if removal.player else NO_NAME)()


def _draw(session: PlayersSession) -> None:
    latest = session.removed.latest
    view("#removed").mark("data-empty", not latest)
    rows = view("#removed ul").fill("removal", len(latest))
    for row, (id, removal) in zip(rows, latest.items(), strict=True):
        kind, date = KINDS.get(removal.kind), written_date(*localtime(removal.at)[:3])
        row.part("b").write(_label(removal))
        row.part("small").write(f"{kind()} · {date}" if kind else date)
        row.part("span").mark("id", f"removed-{id}")
        row.part("button").mark("aria-describedby", f"removed-{id}")
        row.part("button").mark("data-removed", id)
