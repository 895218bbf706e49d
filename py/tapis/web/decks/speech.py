"""Says a deck's cards: a recorded sound, or a text in one of the browser's own voices."""

from functools import cache

from pyodide.ffi import JsException
from pyscript import window

from tapis.decks.deck import Deck, Face
from tapis.memory.game import Game
from tapis.texts import Computed, Text
from tapis.web import messages, speech
from tapis.web.decks import picture_store
from tapis.web.dom import Element
from tapis.web.events import run

NO_VOICE = Text(
    "Cet appareil n'a pas de voix pour cette langue : {language}. Ces cartes sont donc écrites, "
    "et non dites.",
    "This device has no voice for {language}, so those cards are written and not spoken.",
)
NOT_PLAYED = Text(
    "Ce navigateur n'a pas pu jouer ce son.", "This browser could not play that sound."
)

_mute: set[str] = set()  # The languages that a notice has named.


async def prepare(deck: Deck) -> None:
    """Fetch a deck's sounds and choose its voices. A notice names a language that has none."""
    await picture_store.find_pictures(deck.sounds)
    for language in filter(None, deck.languages):
        if not await speech.find_voice(language) and language not in _mute:
            _mute.add(language)
            messages.notify(NO_VOICE.filled(language=language_name(language)))


@cache
def language_name(language: str) -> Text:
    def name() -> str:
        try:
            return str(_names(Text.language).of(language))
        except JsException:
            return language

    return Computed(name)


def is_audible(deck: Deck, face: Face, side: int) -> bool:
    if not face.is_word:
        return bool(picture_store.seen(face.sound))
    return speech.has_voice(deck.languages[side])


def say(deck: Deck, face: Face, side: int, at_once: bool = True) -> None:
    if not is_audible(deck, face, side):
        return
    if at_once:
        hush()
    if face.sound:
        run(lambda: play(face.sound))
    else:
        speech.say(face.text, deck.languages[side], at_once=False)


def say_card(game: Game, card: int) -> None:
    if game.deck and game.matching:
        motif = game.rules.motifs_cartes[card]
        say(game.deck, game.matching.faces[motif - 1], game.matching.sides[motif - 1])


def hush() -> None:
    _player().pause()
    speech.hush()


async def play(sound: str) -> None:
    _player().src = picture_store.seen(sound)
    try:
        await _player().play()
    except JsException as error:
        if getattr(error, "name", "") != "AbortError":  # The next card has cut it short.
            messages.notify(NOT_PLAYED)


@cache
def _player() -> Element:
    return window.Audio.new()


@cache
def _names(written_in: str) -> Element:
    return window.Intl.DisplayNames.new(written_in, type="language")
