"""Sharing a deck: the teacher sees and chooses what the link gives. No other setting is in it."""

from functools import cached_property

from pyscript import document, window

from tapis.decks.deck import Deck
from tapis.decks.link import write_fragment
from tapis.memory.matching import clash
from tapis.school.handout import Handout, choice_slot
from tapis.texts import Text
from tapis.web import shell
from tapis.web.decks import share_panel
from tapis.web.decks.editor import deck_export
from tapis.web.dom import clone, find, read_form, write_form
from tapis.web.events import Action, Event, listen, on_action, run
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


class Sharing:
    """It starts from the last choice for the same deck."""

    _handout: Handout

    def __init__(self, assign: Action) -> None:
        on_action("deck-share-file", lambda: deck_export.save_file(self._handout.deck))
        on_action("deck-give-again", assign, destroys=True)
        listen(find("#share"), "close", lambda _: view("#share").mark("data-no-link", False))

    async def open(self, deck: Deck, key: str) -> None:
        await fetch_part("decks-share")
        self._choice = choice_slot(shell.visit().device, key)
        self._handout = Handout.chosen(deck, self._choice.load())
        await self._show()

    @cached_property
    def _panel(self) -> View:
        panel = View(clone("share-choice"))
        listen(panel.element, "change", self._choose)
        return panel

    async def _show(self) -> None:
        focused, deck = document.activeElement, self._handout.deck.without_photos
        fragment = "" if deck.media else write_fragment(deck)
        url = str(window.URL.new(self._handout.page(fragment), document.baseURI).href)
        view("#share").mark("data-no-link", not fragment)
        if fragment:
            run(lambda: shell.share(url))  # It empties the dialog, and copies the link.
        else:
            find("#share input").value = ""
            shell.open_dialog("#share")
        window.tapis.translate(self._panel.element)
        find("#share-extra").replaceChildren(self._panel.element)
        self._draw(fragment, url)
        if self._panel.element.contains(focused):
            focused.focus()
        if fragment:
            await share_panel.add_code(url)

    async def _choose(self, _: Event) -> None:
        values = read_form(self._panel.element)
        lesson, pairs = values["gives"] == "lesson", int(values["size"])
        self._handout = self._handout._replace(lesson=lesson, pairs=pairs)
        self._choice.save(self._handout.choice)
        await self._show()

    def _draw(self, fragment: str, url: str) -> None:
        panel, handout = self._panel, self._handout
        (deck, lesson, pairs), count = handout, len(handout.deck.pairs)
        options = panel.part("[name=size]").fill("deck-option", len(handout.sizes))
        for option, size in zip(options, handout.sizes, strict=True):
            option.mark("value", size)
            option.write((ALL_PAIRS if size == count else PAIRS)(n=size))
        write_form(panel.element, {"gives": "lesson" if lesson else "game", "size": pairs})
        panel.mark("data-gives", "lesson" if lesson else "game")
        panel.mark("data-file", not fragment)
        line = LESSON if lesson else WHOLE_GAME if pairs == count else SAMPLE_GAME
        words = [line(n=count, pairs=pairs, name=deck.name)]
        words += [CLASHES()] if not lesson and clash(deck) else []
        words += [share_panel.NO_PHOTOS()] if deck.media else []
        panel.part("#share-gives").write(" ".join(words) if fragment else share_panel.NO_LINK())
        is_enough = fragment and len(url) < share_panel.LONG_LINK and not deck.media
        panel.part("[data-action=deck-share-file]").mark("hidden", bool(is_enough))
