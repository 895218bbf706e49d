"""The settings dialog: a new game's settings, the options, and the records."""

from functools import cache

from pyscript import window

from tapis.memory.opponent import LEVELS
from tapis.memory.settings import Options, Settings
from tapis.web import shell
from tapis.web.dom import find, mark, read_form, write, write_form
from tapis.web.events import listen, on_action
from tapis.web.memory import results, stored
from tapis.web.memory.page import MemoryPage
from tapis.web.memory.request import Request


def open_settings(page: MemoryPage) -> None:
    _bind(page)
    settings, deck = page.game.settings, page.deck
    # A size that came from a link, and a deck in play, each get a choice of their own.
    form, other_size = find("#new-game"), find("#other-size")
    offered = form.querySelector(f'label:not(#other-size) > [name=pairs][value="{settings.pairs}"]')
    mark(other_size, "hidden", bool(offered))
    find("input", other_size).value = "" if offered else settings.pairs
    write(find("span", other_size), settings.pairs)
    mark(find("#own-deck"), "hidden", deck is None)
    write(find("#own-deck span"), deck.name if deck else "")
    choices = {
        "pairs": settings.pairs,
        "theme": "deck" if deck else settings.theme,
        "rivals": settings.computer or settings.players,
    }
    write_form(form, choices)
    write_form(find("#options"), page.options._asdict())
    results.draw()
    shell.open_dialog("#settings")


@cache
def _bind(page: MemoryPage) -> None:
    on_action("start", lambda: _start(page))
    on_action("daily", lambda: _daily(page))
    listen(find("#options"), "change", lambda _: _set_options(page))
    results.bind()


async def _start(page: MemoryPage) -> None:
    form = read_form(find("#new-game"))
    own_deck, rivals = form["theme"] == "deck", form["rivals"]
    settings = Settings(
        pairs=int(form["pairs"]),
        theme=page.game.settings.theme if own_deck else form["theme"],
        players=1 if rivals in LEVELS else int(rivals),
        computer=rivals if rivals in LEVELS else None,
    )
    await page.start(settings, page.deck if own_deck else None)
    stored.SETTINGS.save(settings)
    find("#settings").close()


async def _daily(page: MemoryPage) -> None:
    now = window.Date.new()
    today = f"{now.getFullYear()}-{now.getMonth() + 1:02}-{now.getDate():02}"
    await page.start(Settings(), request=Request(deal=today))
    find("#settings").close()


def _set_options(page: MemoryPage) -> None:
    form = read_form(find("#options"))
    switches = (form[name] == "1" for name in Options._fields[1:])
    page.set_options(Options(int(form["pause"]), *switches))
