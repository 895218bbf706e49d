"""« Illustrer »: an emoji or a photo for each word of one side, once they are accepted."""

import json

from tapis.decks.deck import BESIDE, INSTEAD, Face
from tapis.decks.editing import Editing
from tapis.decks.emoji import LANGUAGES, Emojis
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import shell
from tapis.web.decks import picture_store, speech
from tapis.web.decks.editor import photos
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import find, read_form, write_form
from tapis.web.events import Event, listen, on_action
from tapis.web.features import fetch_bytes, fetch_part
from tapis.web.files import chosen_files
from tapis.web.view import View, view

COUNT = Text(
    "Mots illustrés : {n} sur {total}. Touchez-en un pour changer.",
    "Words illustrated: {n} of {total}. Press one to change it.",
)
SIDE = Text("Face {n} ({word}…)", "Face {n} ({word}…)")
NOTHING = Text(
    "Aucun emoji ne porte ce nom. Essayez un autre mot.",
    "No emoji has that name. Try another word.",
)
PHOTO_REFUSED = Text("Photo écartée : {why}.", "Photo left out: {why}.")

_emojis: dict[str, Emojis] = {}


async def mount(editing: Editing) -> None:
    await fetch_part("decks-illustrate")
    on_action("deck-illustrate", _Illustrator(editing).open)


class _Illustrator:
    def __init__(self, editing: Editing) -> None:
        self._editing, self._form = editing, find("#illustrate-options")
        self._items = SlowList("#illustrated", "illustrated-word", 60)
        self._side, self._word, self._emojis = 0, "", Emojis([])
        self._chosen: dict[str, Face] = {}  # By word. A plain face is a choice of no picture.
        listen(self._form, "change", self._change_options)
        listen(find("#illustrated"), "click", self._pick)
        listen(find("#emoji-search"), "input", lambda event: self._search(event.target.value))
        listen(find("#emoji-found"), "click", self._take_emoji)
        listen(find("#word-photo"), "change", self._take_photo)
        on_action("no-picture", lambda: self._take(Face(self._word)))
        on_action("keep-pictures", self._keep)

    async def open(self) -> None:
        draft = self._editing.draft
        self._side, self._chosen = (
            draft.illustrated_side,
            {face.text: face for face in draft.illustrations},
        )
        shown = next(
            (face.illustration for face in draft.illustrations if face.illustration), BESIDE
        )
        for side in (0, 1):
            view(f"#illustrate [name=side] [value='{side}']").write(
                SIDE(n=side + 1, word="".join(self._words(side)[:1])[:20])
            )
        options = view("#illustrate [name=language]").fill("deck-option", len(LANGUAGES))
        for option, language in zip(options, LANGUAGES, strict=True):
            option.mark("value", language)
            option.write(speech.language_name(language)())
        write_form(self._form, {"side": self._side, "shown": shown})
        await self._use(await self._likely_language())
        shell.open_dialog("#illustrate")

    def _words(self, side: int) -> list[str]:
        return [*{pair[side].text: 0 for pair in self._editing.draft.pairs().values()}]

    async def _likely_language(self) -> str:
        """The one that the deck names for this side, or else French or English, whichever fits."""
        if (named := self._editing.draft.languages[self._side].partition("-")[0]) in LANGUAGES:
            return named
        words = self._words(self._side)[:50]
        fits = {
            each: sum(map(bool, map((await _load(each)).named, words))) for each in ("fr", "en")
        }
        return max(fits, key=lambda each: (fits[each], each == Text.language))

    async def _use(self, language: str) -> None:
        self._emojis = await _load(language)
        write_form(self._form, {"language": language})
        self._draw()

    async def _change_options(self, event: Event) -> None:
        if event.target.name == "side":
            self._side = int(event.target.value)
            await self._use(await self._likely_language())
        elif event.target.name == "language":
            await self._use(event.target.value)

    def _faces(self) -> list[Face]:
        words = self._words(self._side)
        return [
            self._chosen.get(word) or Face(word, emoji=self._emojis.named(word)) for word in words
        ]

    def _draw(self) -> None:
        faces = self._faces()
        count = sum(bool(face.emoji or face.picture) for face in faces)
        view("#illustrate-count").write(COUNT(n=count, total=len(faces)))
        self._items.draw(faces, _draw_word)

    def _pick(self, event: Event) -> None:
        if button := event.target.closest("button"):
            self._word = find("#emoji-search").value = button.value
            view("#picture-choice h2").write(self._word)
            self._search(self._word)
            shell.open_dialog("#picture-choice")

    def _search(self, words: str) -> None:
        found = self._emojis.search(words)
        view("#picture-choice [role=status]").write(
            NOTHING() if words.strip() and not found else ""
        )
        for button, emoji in zip(
            view("#emoji-found").fill("emoji", len(found)), found, strict=True
        ):
            button.write(emoji)
            button.mark("title", self._emojis.names[emoji])

    def _take_emoji(self, event: Event) -> None:
        if button := event.target.closest("button"):
            self._take(Face(self._word, emoji=button.textContent))

    async def _take_photo(self, event: Event) -> None:
        word = self._word
        for file in chosen_files(event):
            try:
                url = await photos.card_of_file(file)
            except Refusal as refusal:
                raise Refusal(PHOTO_REFUSED.filled(why=refusal.reason)) from refusal
            await picture_store.keep({picture_store.key_of(url): url})
            self._take(Face(word, picture_store.key_of(url)))

    def _take(self, face: Face) -> None:
        self._chosen[face.text] = face
        find("#picture-choice").close()
        self._draw()

    def _keep(self) -> None:
        shown = INSTEAD if read_form(self._form)["shown"] == INSTEAD else BESIDE
        faces = [
            f._replace(illustration=shown) if f.emoji or f.picture else f for f in self._faces()
        ]
        kept = tuple(face for face in faces if face.illustration or face.text in self._chosen)
        self._editing.illustrate(self._side, kept)
        find("#illustrate").close()


def _draw_word(item: View, _: int, face: Face) -> None:
    item.mark("value", face.text)
    item.part("i").write(face.emoji)
    item.part("img").mark("src", picture_store.thumbnail(face.picture))
    item.mark("data-icon", None if face.emoji or face.picture else "plus")
    item.part("span").write(face.text)


async def _load(language: str) -> Emojis:
    if language not in _emojis:
        _emojis[language] = Emojis(json.loads(await fetch_bytes(f"runtime/emoji/{language}.json")))
    return _emojis[language]
