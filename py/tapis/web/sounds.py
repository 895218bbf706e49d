"""Soft notes, made on the spot by the Web Audio API. Pitches are in hertz."""

from functools import cache

from pyscript import window

from tapis.web.dom import Element

CARD, RISING, FALLING, FANFARE = (440,), (523, 784), (330, 294), (523, 659, 784, 1047)
STEP_S, LENGTH_S, VOLUME = 0.11, 0.3, 0.08


@cache
def _audio() -> Element:
    return window.AudioContext.new()


def play(tune: tuple[int, ...]) -> None:
    if not hasattr(window, "AudioContext"):
        return
    audio = _audio()
    if audio.state == "suspended":
        audio.resume()
    for step, pitch in enumerate(tune):
        start = audio.currentTime + step * STEP_S
        note, level = audio.createOscillator(), audio.createGain()
        note.frequency.value = pitch
        level.gain.setValueAtTime(0, start)
        level.gain.linearRampToValueAtTime(VOLUME, start + 0.015)
        level.gain.exponentialRampToValueAtTime(0.001, start + LENGTH_S)
        note.connect(level).connect(audio.destination)
        note.start(start)
        note.stop(start + LENGTH_S)
