"""Chooses among the voices of a browser."""

from collections.abc import Sequence
from typing import NamedTuple


class Voice(NamedTuple):
    language: str
    on_device: bool  # The others send the text to a speech service, and need a connection.
    is_default: bool = False


def best_voice(voices: Sequence[Voice], language: str) -> int | None:
    """Which one to use: on the device first, then of the right country.

    >>> best_voice([Voice("en-GB", False), Voice("en_US", True), Voice("fr-FR", True)], "en-GB")
    1
    """
    wanted = _parts(language)
    suited = [n for n, voice in enumerate(voices) if _parts(voice.language)[0] == wanted[0]]

    def merit(number: int) -> tuple[bool, bool, bool]:
        voice = voices[number]
        return voice.on_device, _parts(voice.language) == wanted, voice.is_default

    return max(suited, key=merit, default=None)


def _parts(language: str) -> list[str]:
    return language.lower().replace("_", "-").split("-")
