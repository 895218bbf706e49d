"""Chooses among the voices of a browser."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# eSpeak, and Apple's novelty and Eloquence voices, as the readium/speech project lists them.
# Safari tells them by their identifier; other browsers give only a name, which may be translated.
_POOR = re.compile(
    r"(?i)espeak|eloquence|speech\.synthesis\.voice\.(?!alex)|^(?:albert|bad news|bahh|bells|boing"
    r"|bubbles|cellos|good news|jester|organ|superstar|trino[iï]de?s|whisper|wobble|zarvox|bouffon"
    r"|(?:bonnes|mauvaises) nouvelles|bulles|cloches|murmure|orgue|violoncelles|eddy|flo|fred"
    r"|grandma|grandpa|jacques|junior|kathy|ralph|reed|rocko|sandy|shelley)\b"
)
_FINE = re.compile(r"(?i)premium|enhanced|natural|neural|amélioré")


class Voice(NamedTuple):
    language: str
    on_device: bool  # The others send the text to a speech service, and need a connection.
    is_default: bool = False
    name: str = ""  # Its name, then its identifier.


def best_voice(voices: Sequence[Voice], language: str) -> int | None:
    """Which one to use: not a poor one, then on the device, then of the right country.

    >>> best_voice([Voice("en-GB", False), Voice("en_US", True), Voice("fr-FR", True)], "en-GB")
    1
    """
    wanted = _parts(language)
    suited = [n for n, voice in enumerate(voices) if _parts(voice.language)[0] == wanted[0]]

    def merit(number: int) -> tuple[bool, ...]:
        tag, on_device, is_default, name = voices[number]
        is_poor, is_fine = bool(_POOR.search(name)), bool(_FINE.search(name))
        return not is_poor, on_device, _parts(tag) == wanted, is_fine, is_default

    return max(suited, key=merit, default=None)


def _parts(language: str) -> list[str]:
    return language.lower().replace("_", "-").split("-")[:2]
