"""The settings dialog: a new game's settings, the options, and the records."""

from pyscript import window

from tapis.memory.opponent import LEVELS
from tapis.memory.request import Request
from tapis.memory.session import Session
from tapis.memory.settings import Settings
from tapis.web import shell
from tapis.web.dom import Element, find, read_form, write_form
from tapis.web.events import listen, on_action
from tapis.web.memory.features import results
from tapis.web.view import view


def _open(session: Session) -> None:
    settings, deck = session.next_settings, session.next_deck
    # A size that came from a link, and a deck in play, each get a choice of their own.
    form, other_size = find("#new-game"), view("#other-size")
    offered = form.querySelector(f'label:not(#other-size) > [name=pairs][value="{settings.pairs}"]')
    other_size.mark("hidden", bool(offered))
    other_size.part("input").element.value = "" if offered else settings.pairs
    other_size.part("span").write(settings.pairs)
    view("#own-deck").mark("hidden", deck is None)
    view("#own-deck span").write(deck.name if deck else "")
    choices = {
        "pairs": settings.pairs,
        "theme": "deck" if deck else settings.theme,
        "rivals": settings.computer or settings.players,
    }
    write_form(form, choices)
    write_form(find("#options"), session.options._asdict())
    session.refresh()
    shell.open_dialog("#settings")


def mount(session: Session) -> None:
    on_action("settings", lambda: _open(session))
    on_action("start", lambda: _start(session))
    on_action("daily", lambda: _daily(session))
    listen(find("#options"), "change", lambda event: _set_option(session, event.target))
    results.mount(session)


async def _start(session: Session) -> None:
    form = read_form(find("#new-game"))
    own_deck, rivals = form["theme"] == "deck", form["rivals"]
    settings = Settings(
        pairs=int(form["pairs"]),
        theme=session.game.settings.theme if own_deck else form["theme"],
        players=1 if rivals in LEVELS else int(rivals),
        computer=rivals if rivals in LEVELS else None,
    )
    await session.start(settings, own_deck)
    find("#settings").close()


async def _daily(session: Session) -> None:
    now = window.Date.new()
    today = f"{now.getFullYear()}-{now.getMonth() + 1:02}-{now.getDate():02}"
    await session.open(Request(deal=today))
    find("#settings").close()


def _set_option(session: Session, field: Element) -> None:
    session.choose(**{field.name: int(field.value) if field.type == "radio" else field.checked})
