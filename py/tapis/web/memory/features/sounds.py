"""Soft notes, made on the spot by the Web Audio API."""

from functools import cache

from pyscript import window

from tapis.memory.rules import Result
from tapis.memory.session import Session
from tapis.web.dom import Element

TUNES = {Result.FIRST: (440,), Result.PAIR: (523, 784), Result.MISS: (330, 294)}  # In hertz.
FANFARE = (523, 659, 784, 1047)
STEP_S, LENGTH_S, VOLUME = 0.11, 0.3, 0.08


@cache
def _audio() -> Element:
    return window.AudioContext.new()


def mount(session: Session) -> None:
    if hasattr(window, "AudioContext"):
        session.watchers.append(lambda: _play(session))


def _play(session: Session) -> None:
    if not (session.options.sounds and session.news in TUNES):
        return
    audio = _audio()
    if audio.state == "suspended":
        audio.resume()
    for step, pitch in enumerate(FANFARE if session.all_found else TUNES[session.news]):
        start = audio.currentTime + step * STEP_S
        note, level = audio.createOscillator(), audio.createGain()
        note.frequency.value = pitch
        level.gain.setValueAtTime(0, start)
        level.gain.linearRampToValueAtTime(VOLUME, start + 0.015)
        level.gain.exponentialRampToValueAtTime(0.001, start + LENGTH_S)
        note.connect(level).connect(audio.destination)
        note.start(start)
        note.stop(start + LENGTH_S)
