"""The players: choose, add, rename, erase and remove."""

import re
from urllib.parse import unquote

from pyscript import window

from tapis.memory.themes import THEMES
from tapis.player import UNNAMED
from tapis.players.session import PlayersSession
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import messages
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.undo import bring_back
from tapis.web.view import view

PLAYING = Text("Joueur choisi : {name}.", "Player chosen: {name}.")
NOBODY = Text("Personne ne porte ce nom ici.", "Nobody here has that name.")
ERASED = Text("{name} repart de zéro.", "{name} is back to zero.")
REMOVED = Text("{name} n'est plus sur cet appareil.", "{name} is no longer on this device.")


def bind(session: PlayersSession) -> None:
    def choose(event: Event) -> None:
        button = event.target.closest("[data-player]")
        if button and not is_second_tap(event, destroys=False):
            session.choose(session.members.roster.find(button.dataset.player) or session.player)
            _chosen(session)

    def add() -> None:
        field = find("#player-name")
        try:
            session.add(field.value)
        except Refusal as refusal:
            view("#add-refusal").write(refusal.reason())
            field.focus()
            return
        field.value = find("#player-search").value = ""
        session.refresh()
        _chosen(session)

    def add_on_enter(event: Event) -> None:
        if _is_enter(event):
            add()

    def choose_on_enter(event: Event) -> None:
        if _is_enter(event) and len(found := session.found(event.target.value)) == 1:
            session.choose(found[0])
            _chosen(session)

    def change_animal(event: Event) -> None:
        session.change("", int(event.target.value))

    def take_away(removes: bool) -> None:
        session.remove() if removes else session.erase()
        find("[data-action=reset-undo]").focus()

    async def undo() -> None:
        if last := session.last_erasing:
            await bring_back(last[0])
            session.choose(session.members.roster.find(last[1].player) or session.player)
        find("[data-action=reset]").focus()

    listen(find("#players"), "click", choose)
    listen(find("#player-search"), "input", lambda _: session.refresh())
    listen(find("#player-search"), "keydown", choose_on_enter)
    listen(find("#player-name"), "keydown", add_on_enter)
    listen(
        find("#own-name"), "input", lambda e: session.change(e.target.value, session.player.animal)
    )
    listen(find("#own-name"), "blur", lambda _: _show_name(session))
    listen(find("#animals"), "change", change_animal)
    on_action("player-add", add)
    on_action("reset", lambda: take_away(removes=False), destroys=True)
    on_action("player-remove", lambda: take_away(removes=True), destroys=True)
    on_action("reset-undo", undo, destroys=True)
    session.watchers.append(lambda: _draw(session))


def _is_enter(event: Event) -> bool:
    return getattr(event, "key", "") == "Enter" and not event.isComposing


def _chosen(session: PlayersSession) -> None:
    """Whoever came by « Ce n'est pas moi » goes back to that page, as themselves."""
    view("#add-refusal").write("")
    messages.say("", PLAYING(name=session.player.label))
    back = unquote(window.location.hash.removeprefix("#back="))
    if re.match(r"[a-z]+(\.html)?($|[?#])", back):
        window.location.replace(back)


def _show_name(session: PlayersSession) -> None:
    find("#own-name").value = session.player.name


def _draw(session: PlayersSession) -> None:
    roster, playing = session.members.roster, session.player
    found = session.found(find("#player-search").value)
    view(".choosing").mark("data-crowded", session.is_crowded)
    view("#nobody").write("" if found else NOBODY())
    for button, player in zip(view("#players").fill("player", len(found)), found, strict=True):
        button.mark("data-player", player.id or "first")
        button.mark("aria-pressed", str(player == playing).lower())
        button.part("img").mark("src", player.picture)
        button.part("span").write(player.label)
    if not find("#own-name").matches(":focus"):
        _show_name(session)
    animals = THEMES["animals"]
    for number, choice in enumerate(view("#animals").fill("animal", len(animals)), start=1):
        choice.part("input").mark("value", number)
        choice.part("img").mark("src", animals[number - 1].picture)
        choice.part("img").mark("alt", animals[number - 1].name())
    find(f'#animals [value="{playing.animal}"]').checked = True
    view("[data-action=player-remove]").mark("hidden", len(roster.players) == 1)
    last = session.last_erasing
    view("#reset-done").mark("hidden", not last)
    if last:
        line = ERASED if last[1].kind == "work" else REMOVED
        view("#reset-words").write(line(name=last[1].label or UNNAMED()))
