"""A recording as a WAV file: the one format that every browser both plays and lets us write."""

import io
import wave
from array import array
from collections.abc import Iterable

RATE = 22_050


def mono_wav(samples: Iterable[float]) -> bytes:
    """
    >>> mono_wav([0, 0.5, -2]).hex()[-12:]
    '0000ff3f0180'
    """
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        levels = (int(32767 * (s if -1 < s < 1 else 1 if s > 0 else -1)) for s in samples)
        sound.writeframes(array("h", levels).tobytes())
    return file.getvalue()
