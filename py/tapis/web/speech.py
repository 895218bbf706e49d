"""Says a text in one of the browser's own voices."""

import asyncio
from contextlib import suppress
from functools import cache

from pyodide.ffi import JsException
from pyscript import window

from tapis.decks.voices import Voice, best_voice
from tapis.web.dom import Element
from tapis.web.events import Timer, next_event

VOICES_PATIENCE_S = 1.5
AFTER_CANCEL_MS = 150  # Safari drops what is spoken straight after a `cancel()`.

_voices: dict[str, Element] = {}  # By language. None where there is no voice.
_waiting: list[Element] = []
_pause = Timer()


async def find_voice(language: str) -> bool:
    """Call it before `say`."""
    synthesis, voices = getattr(window, "speechSynthesis", None), []
    if synthesis:
        if not _voices and not synthesis.getVoices().length:  # A browser lists them when asked.
            with suppress(TimeoutError):
                await asyncio.wait_for(next_event(synthesis, "voiceschanged"), VOICES_PATIENCE_S)
        voices = [v for v in synthesis.getVoices() if v.localService or window.navigator.onLine]
    best = best_voice([*map(_described, voices)], language)
    _voices[language] = None if best is None else voices[best]
    return best is not None


def has_voice(language: str) -> bool:
    return bool(_voices.get(language))


def say(text: str, language: str, at_once: bool = True) -> None:
    """`at_once` cuts short what is being said. With no voice, nothing happens."""
    if not has_voice(language):
        return
    if at_once:
        hush()
    words = window.SpeechSynthesisUtterance.new(text)
    words.lang = language
    with suppress(JsException):  # The language alone still lets the browser choose.
        words.voice = _voices[language]
    _waiting.append(words)
    if not _pause.running:
        _speak()


def hush() -> None:
    _waiting.clear()
    if any(_voices.values()):
        synthesis = window.speechSynthesis
        if getattr(synthesis, "speaking", False) or getattr(synthesis, "pending", False):
            synthesis.cancel()
            _pause.start(AFTER_CANCEL_MS, _speak)


def _speak() -> None:
    while _waiting:
        window.speechSynthesis.speak(_waiting.pop(0))


def _described(voice: Element) -> Voice:
    name = f"{getattr(voice, 'name', '')} {getattr(voice, 'voiceURI', '')}"
    return Voice(_usual_tag(voice.lang), voice.localService, voice.default, name)


@cache
def _usual_tag(tag: str) -> str:
    """Firefox on Android writes `eng-US-f000` or `fra-FRA-default` for `en-US` and `fr-FR`."""
    language, *region = tag.replace("_", "-").split("-")[:2]
    for spelling in ("-".join([language, *region]), language):
        with suppress(JsException):
            return str(window.Intl.getCanonicalLocales(spelling)[0])
    return tag
