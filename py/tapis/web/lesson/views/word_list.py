"""A list of pairs to read and listen to."""

from collections.abc import Callable

from tapis.decks.deck import Face
from tapis.decks.lettering import with_soft_hyphens
from tapis.lessons.words import Words
from tapis.texts import Text
from tapis.web.decks import picture_store, speech
from tapis.web.events import Event, listen, on_action
from tapis.web.view import View, view

AT_A_TIME = 50
PICTURE = Text("image", "picture")
LISTEN = Text("Écouter {text}", "Listen {text}")


class WordList:
    def __init__(self, words: Words, redraw: Callable[[], None]) -> None:
        self._words, self._most = words, AT_A_TIME

        def show_more() -> None:
            self._most += AT_A_TIME
            redraw()
            view("#sheet").element.focus(preventScroll=True)  # The button may have gone.

        on_action("more", show_more)
        listen(view("#words").element, "click", self._say)

    def draw(self, tags: list[int]) -> None:
        rows = view("#words").fill("word", min(len(tags), self._most))
        for row, tag in zip(rows, tags, strict=False):
            row.mark("data-tag", tag)
            for side, face in enumerate(self._words.pairs[tag]):
                self._draw_face(row.part(f"[data-side='{side}']"), face, side)
        view("[data-action=more]").mark("hidden", len(tags) <= self._most)

    def _draw_face(self, cell: View, face: Face, side: int) -> None:
        deck, picture = self._words.deck, picture_store.thumbnail(face.picture)
        audible = speech.is_audible(deck, face, side)
        only_heard = audible and bool(face.sound or side == deck.heard)
        text = "" if only_heard else face.caption if picture else face.text
        cell.part("i").write(face.emoji)
        cell.part("span").write(with_soft_hyphens(text))
        cell.part("span").mark("lang", deck.languages[side] or None)
        if picture or "src" in cell.part("img").marks:
            cell.part("img").mark("src", picture)
            cell.part("img").mark("alt", "" if text else PICTURE())
        cell.mark("data-picture", bool(picture))
        cell.mark("data-audible", audible)
        if audible:
            cell.part("button").mark("aria-label", LISTEN(text=text).strip())

    def _say(self, event: Event) -> None:
        if cell := event.target.closest("[data-audible]"):
            side, tag = int(cell.dataset.side), int(cell.parentElement.dataset.tag)
            speech.say(self._words.deck, self._words.pairs[tag][side], side)
