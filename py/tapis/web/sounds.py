"""Cards, chips and short tunes, made on the spot by the Web Audio API. Pitches are in hertz."""

from array import array
from functools import cache

from pyscript import window
from pyscript.ffi import to_js

from tapis.chance import Chance
from tapis.web.dom import Element

RISING, FANFARE = (523, 784), (523, 659, 784, 1047)
STEP_S, NOTE_S, NOTE_VOLUME = 0.11, 0.3, 0.06
NOISE_SAMPLES = 4096

_chance = Chance("sounds")  # No two cards sound quite alike.


def card(delay: float = 0) -> None:
    """A card slides, then lands on the felt."""
    _noise(delay, pitch=_near(3200), sharpness=0.7, volume=0.25, rise=0.045, length=0.09)
    _noise(delay + 0.06, pitch=_near(700), sharpness=1, volume=0.9, rise=0.002, length=0.06)


def chips(count: int = 3, delay: float = 0) -> None:
    """Clay chips fall on one another: each is a click with a short ring."""
    for _ in range(count):
        for pitch in (2900, 5200):
            _noise(delay, _near(pitch), sharpness=14, volume=2.2, rise=0.001, length=0.05)
        delay += _near(0.06)


def play(tune: tuple[int, ...], delay: float = 0) -> None:
    for step, pitch in enumerate(tune if _audio() else ()):
        note = _audio().createOscillator()
        note.frequency.value = pitch
        _sound(note, note, delay + step * STEP_S, NOTE_VOLUME, rise=0.015, length=NOTE_S)


def _near(value: float) -> float:
    return value * (0.85 + _chance.below(30) / 100)


def _noise(
    delay: float, pitch: float, sharpness: float, volume: float, rise: float, length: float
) -> None:
    if audio := _audio():
        source, band = audio.createBufferSource(), audio.createBiquadFilter()
        source.buffer, source.loop = _white_noise(), True
        band.type, band.frequency.value, band.Q.value = "bandpass", pitch, sharpness
        _sound(source, source.connect(band), delay, volume, rise, length)


def _sound(
    source: Element, output: Element, delay: float, volume: float, rise: float, length: float
) -> None:
    audio = _audio()
    if audio.state == "suspended":
        audio.resume()
    start, level = audio.currentTime + delay, audio.createGain()
    level.gain.setValueAtTime(0, start)
    level.gain.linearRampToValueAtTime(volume, start + rise)
    level.gain.exponentialRampToValueAtTime(0.001, start + length)
    output.connect(level).connect(audio.destination)
    source.start(start)
    source.stop(start + length)


@cache
def _white_noise() -> Element:
    samples = array("f", (_chance.below(2001) / 1000 - 1 for _ in range(NOISE_SAMPLES)))
    buffer = _audio().createBuffer(1, NOISE_SAMPLES, _audio().sampleRate)
    buffer.copyToChannel(to_js(samples), 0)
    return buffer


@cache
def _audio() -> Element:
    return window.AudioContext.new() if hasattr(window, "AudioContext") else None
