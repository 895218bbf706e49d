"""Damage for the readers of saves: one value of a sound save, at any depth, replaced by junk."""

import json

from hypothesis import strategies as st

from tapis.saves import record

words = st.sampled_from(["hit", "stand", "split", "hard", "animals", "H", "é", "", "\ud800"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 70) | st.floats() | words,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def stored(data):
    return json.loads(json.dumps(data))


def damaged(sound, data):
    return record(_damage(stored(sound), data.draw))


def _damage(data, draw):
    if not isinstance(data, dict | list) or not data or draw(st.integers(0, 9)) == 9:
        return draw(junk)
    key = draw(st.sampled_from([*data] if isinstance(data, dict) else range(len(data))))
    data[key] = _damage(data[key], draw)
    return data
