"""Sharing a deck: the teacher sees and chooses what the link gives. No other setting is in it."""

from collections.abc import Callable
from functools import cached_property

from pyscript import document, window

from tapis.decks.deck import LONGEST_NAME, Deck
from tapis.lessons.assignment import STEPS, Step, in_order, write_assignment
from tapis.memory.matching import clash
from tapis.refusal import Refusal
from tapis.school.giving import Giving
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.decks import share_panel
from tapis.web.decks.editor import deck_export
from tapis.web.decks.editor.fields import typed
from tapis.web.dom import clone, find, read_form, write_form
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
NO_PHOTOS = Text(
    "Le lien n'emporte pas les photos : pour les donner aussi, envoyez le fichier.",
    "The link leaves the photos behind: to give them too, send the file.",
)
SIDE = Text("On voit « {one} », on écrit « {other} »", "See “{one}”, write “{other}”")
AGAIN, MAKE = (
    Text("En refaire un devoir", "Assign it again"),
    Text("En faire un devoir", "Make it an assignment"),
)


class Sharing:
    _giving: Giving

    def __init__(self) -> None:
        on_action("deck-share-file", self._save_file)
        on_action("deck-give-again", self._give_again, destroys=True)
        listen(find("#share"), "close", lambda _: view("#share").mark("data-no-link", False))

    async def open(self, deck: Deck, key: str) -> None:
        await fetch_part("decks-share")
        self._giving = Giving(shell.visit(), deck, key)
        self._panel.part("details").element.open = False
        await self._show(self._giving.open)

    @cached_property
    def _panel(self) -> View:
        panel = View(clone("share-choice"))
        listen(panel.element, "change", self._choose)
        return panel

    async def _show(self, change: Callable[[], None]) -> None:
        focused, refused = document.activeElement, None
        try:
            change()
        except Refusal as refusal:
            refused = refusal.reason
        fragment = self._giving.fragment
        url = str(window.URL.new(self._giving.handout.page(fragment), document.baseURI).href)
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
        if refused:
            messages.notify(refused)
        if fragment:
            await share_panel.add_code(url)

    async def _choose(self, _: Event) -> None:
        values, giving = read_form(self._panel.element), self._giving
        names = [step.value for step in STEPS if values[step] == "1"]
        changes = {
            "steps": in_order(names) if names else giving.assignment.steps,
            "ask": int(values["ask"]),
            "strict": values["strict"] == "1",
            "title": typed(find("#share [name=title]"), LONGEST_NAME),
        }
        lesson, pairs = values["gives"] == "lesson", int(values["size"])
        await self._show(lambda: giving.choose(lesson, pairs, **changes))

    async def _give_again(self) -> None:
        await self._show(self._giving.give_again)

    async def _save_file(self) -> None:
        handout, assignment = self._giving.handout, self._giving.assignment
        more = {"assignment": write_assignment(assignment)["assignment"]}
        await deck_export.save_file(handout.deck, more if handout.lesson else None)

    def _draw(self, fragment: str, url: str) -> None:
        panel, handout = self._panel, self._giving.handout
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
        words += [NO_PHOTOS()] if deck.media else []
        panel.part("#share-gives").write(" ".join(words) if fragment else NO_LINK())
        is_enough = fragment and len(url) < share_panel.LONG_LINK and not deck.media
        panel.part("[data-action=deck-share-file]").mark("hidden", bool(is_enough))
        panel.part("a").mark("href", f"lesson.html?results=1&column={self._giving.assignment.id}")
        self._draw_assignment()

    def _draw_assignment(self) -> None:
        panel, giving, assignment = self._panel, self._giving, self._giving.assignment
        panel.part("[data-action=deck-give-again]").write(
            (AGAIN if giving.handout.lesson else MAKE)()
        )
        panel.part("[name=write]").mark("disabled", not giving.can_be_written)
        panel.part("#share-writing").mark("hidden", Step.WRITE not in assignment.steps)
        words = [face.text[:20] for face in assignment.deck.pairs[0]]
        for side in (0, 1):
            panel.part(f"[name=ask] [value='{side}']").write(
                SIDE(one=words[side], other=words[1 - side])
            )
        steps: dict[str, object] = {step: step in assignment.steps for step in STEPS}
        write_form(
            panel.element,
            steps | {"ask": assignment.ask, "strict": assignment.strict, "title": assignment.title},
        )
