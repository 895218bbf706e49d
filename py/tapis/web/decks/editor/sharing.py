"""Sharing a deck: the teacher sees and chooses what the link gives. No other setting is in it."""

from functools import cached_property

from pyscript import document, window

from tapis.memory.deck import Deck
from tapis.memory.decks.handout import Handout, results_page
from tapis.memory.matching import clash
from tapis.texts import Text
from tapis.web import shell
from tapis.web.decks import links, share_panel
from tapis.web.decks.editor import deck_export
from tapis.web.dom import Element, clone, find, read_form, write_form
from tapis.web.events import Event, listen, on_action, run
from tapis.web.features import fetch_part
from tapis.web.view import View, view

PAIRS = Text("{n:paire|paires}", "{n:pair|pairs}")
ALL_PAIRS = Text("{n:paire|paires} : tout le paquet", "{n:pair|pairs}: the whole deck")
LESSON = Text(
    "Chacun apprend les {n:paire|paires} de « {name} », puis peut vous envoyer son résultat.",
    "Everyone learns the {n:pair|pairs} of “{name}”, and can then send you a result.",
)
WHOLE_GAME = Text(
    "Chacun joue seul avec les {n:paire|paires} de « {name} », mélangées pour lui.",
    "Everyone plays alone with the {n:pair|pairs} of “{name}”, in a shuffle of their own.",
)
SAMPLE_GAME = Text(
    "Chacun joue seul avec {pairs:paire|paires} tirées parmi les {n} de « {name} ».",
    "Everyone plays alone with {pairs:pair|pairs} drawn from the {n} of “{name}”.",
)
CLASHES = Text(
    "Les paires qui se confondent ne sont pas distribuées ensemble.",
    "Pairs that clash are not dealt together.",
)
NO_LINK = Text(
    "Un lien ne peut contenir ni image ni son. Envoyez le fichier du paquet : il s'ouvre dans "
    "« Mes cartes », avec « Ouvrir un fichier ».",
    "A link can hold no picture or sound. Send the deck file: it opens in “My cards”, with “Open "
    "a file”.",
)


class Sharing:
    _handout: Handout

    def __init__(self) -> None:
        self._fragment = ""
        on_action("deck-share-file", lambda: deck_export.save_file(self._handout.deck))
        listen(find("#share"), "close", lambda _: view("#share").mark("data-no-link", False))

    async def open(self, deck: Deck) -> None:
        await fetch_part("decks-share")
        self._handout = Handout.usual(deck)
        self._fragment = "" if deck.media else links.fragment_of(deck)
        view("#share").mark("data-no-link", not self._fragment)
        results = results_page(self._fragment, None)
        self._panel.part("a").mark("href", results if self._fragment else None)
        await self._show()

    @cached_property
    def _panel(self) -> View:
        panel = View(clone("share-choice"))
        listen(panel.element, "change", self._choose)
        return panel

    async def _show(self, focused: Element = None) -> None:
        if self._fragment:
            run(lambda: shell.share(self._url()))  # It empties the dialog, and copies the link.
        else:
            find("#share input").value = ""
            shell.open_dialog("#share")
        window.tapis.translate(self._panel.element)
        find("#share-extra").replaceChildren(self._panel.element)
        self._draw()
        if focused:
            focused.focus()
        if self._fragment:
            await share_panel.add_code(self._url())

    def _url(self) -> str:
        return str(window.URL.new(self._handout.page(self._fragment), document.baseURI).href)

    async def _choose(self, event: Event) -> None:
        values = read_form(self._panel.element)
        lesson, pairs = values["gives"] == "lesson", int(values["size"])
        self._handout = self._handout._replace(lesson=lesson, pairs=pairs)
        await self._show(event.target)

    def _draw(self) -> None:
        panel, (deck, lesson, pairs), sizes = self._panel, self._handout, self._handout.sizes
        count = len(deck.pairs)
        options = panel.part("select").fill("deck-option", len(sizes))
        for option, size in zip(options, sizes, strict=True):
            option.mark("value", size)
            option.write((ALL_PAIRS if size == count else PAIRS)(n=size))
        write_form(panel.element, {"gives": "lesson" if lesson else "game", "size": pairs})
        panel.mark("data-gives", "file" if not self._fragment else "lesson" if lesson else "game")
        line = LESSON if lesson else WHOLE_GAME if pairs == count else SAMPLE_GAME
        words = line(n=count, pairs=pairs, name=deck.name)
        if not lesson and clash(deck):
            words += " " + CLASHES()
        panel.part("#share-gives").write(words if self._fragment else NO_LINK())
        is_short = self._fragment and len(self._url()) < share_panel.LONG_LINK
        panel.part("[data-action=deck-share-file]").mark("hidden", bool(is_short))
