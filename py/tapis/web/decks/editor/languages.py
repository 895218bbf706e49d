"""The editor's menus for the language of each side, and for the side that is only heard."""

from tapis.decks.editing import Editing
from tapis.texts import Text, listed
from tapis.web.decks import speech
from tapis.web.dom import find, read_form, write_form
from tapis.web.events import listen, on_action
from tapis.web.speech import find_voice
from tapis.web.view import view

# A deck from elsewhere may name any other.
OFFERED = (
    *("ar", "ca", "cs", "da", "de-DE", "el", "en-GB", "en-US", "es-ES", "es-MX", "fi", "fr-CA"),
    *("fr-FR", "he", "hi", "hu", "id", "it", "ja", "ko", "nb", "nl", "pl", "pt-BR", "pt-PT"),
    *("ro", "ru", "sv", "th", "tr", "uk", "vi", "zh-CN", "zh-TW"),
)
SIDES = ("language-1", "language-2")
SILENT = Text("Muette", "Not spoken")
NO_VOICE = Text(
    "Cet appareil n'a pas de voix pour : {language}. Ici, le texte s'affichera.",
    "This device has no voice for {language}. Here, the text will show.",
)


class Languages:
    def __init__(self, editing: Editing) -> None:
        self._editing, self._form = editing, find("#deck-speech")
        listen(self._form, "change", lambda _: self._choose())
        listen(self._form, "toggle", lambda _: self.draw())
        on_action("deck-listen", self._listen)

    async def draw(self) -> None:
        if not self._form.open:
            return
        draft = self._editing.draft
        names = {tag: speech.language_name(tag)() for tag in (*OFFERED, *draft.languages) if tag}
        choices = [("", SILENT()), *sorted(names.items(), key=lambda choice: choice[1].casefold())]
        for side, field in enumerate(SIDES):
            options = view(f"[name={field}]").fill("deck-option", len(choices))
            for option, (tag, name) in zip(options, choices, strict=True):
                option.mark("value", tag)
                option.write(name[:1].upper() + name[1:])
            view(f"[name=heard] [value='{side}']").mark("disabled", not draft.languages[side])
        heard = "" if draft.heard is None else draft.heard
        write_form(self._form, {**dict(zip(SIDES, draft.languages, strict=True)), "heard": heard})
        spoken = list(dict.fromkeys(filter(None, draft.languages)))
        mute = [names[tag] for tag in spoken if not await find_voice(tag)]
        if self._editing.draft.languages == draft.languages:
            view("#deck-voices").write(NO_VOICE(language=listed(mute)) if mute else "")
            view("[data-action=deck-listen]").mark("hidden", len(mute) == len(spoken))

    def _choose(self) -> None:
        values = read_form(self._form)
        heard = int(values["heard"]) if values["heard"] else None
        languages = values[SIDES[0]], values[SIDES[1]]
        self._editing.change(self._editing.draft.spoken_in(languages, heard))

    def _listen(self) -> None:
        deck = self._editing.draft.deck()
        speech.hush()
        for side, face in enumerate(deck.pairs[0] if deck.pairs else ()):
            speech.say(deck, face, side, at_once=False)
