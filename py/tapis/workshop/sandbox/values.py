"""A pupil's values as short texts and as JSON, however large they are."""

from types import FrameType
from typing import Any

LONGEST_LIST, LONGEST_TEXT = 110, 400
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}
_SMALL = {int, float, bool, type(None)}


def plain(value: object, inside: bool = False) -> object:
    """A value as JSON. Anything but a small number, text or flat list becomes its description."""
    if value is None or type(value) is bool:
        return value
    if (type(value) is int or type(value) is float) and abs(value) < 1e15:
        return value
    if type(value) is str and len(value) <= LONGEST_TEXT:
        return whole(value)
    if type(value) is list and not inside and len(value) <= LONGEST_LIST:
        return [plain(item, inside=True) for item in value]
    return {"shown": brief(value)}


def brief(value: object, room: int = LONGEST_TEXT) -> str:
    """Its `repr`, cut short. No method of the pupil's runs: looking must change nothing.

    >>> brief({"a": (1,), "b": [[0] * 10**4] * 10**4}, 30)
    "{'a': (1,), 'b': [[0, 0, 0, 0…"
    """
    try:
        return cut(_described(value, room), room)
    except Exception:
        return "?"


def _described(value: Any, room: int) -> str:
    kind = type(value)
    if kind is list and set(map(type, start := value[: max(room, 0) // 3 + 1])) <= _SMALL:
        return repr(start)  # An item takes three characters or more, so a longer list is cut.
    if kind in _BRACKETS and value:
        text = _BRACKETS[kind][0]
        for item in value:
            if len(text) >= room:
                return text
            text += _described(item, room - len(text))
            if kind is dict:
                text += ": " + _described(value[item], room - len(text))
            text += ", "
        return text[: -1 if kind is tuple and len(value) == 1 else -2] + _BRACKETS[kind][1]
    if kind.__module__ == "__main__":
        own = getattr(value, "__dict__", None) if room > 0 else None
        return f"<{kind.__name__} {_described(own, room - 9)}>" if own else f"<{kind.__name__}>"
    return repr(value[: max(room, 0)] if kind is str else value)


def call_text(frame: FrameType) -> str:
    """The call that made this frame, such as `total([20, 12])`."""
    code, values = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount]
    return cut(f"{code.co_name}({', '.join(brief(values.get(name), 60) for name in names)})")


def cut(text: str, room: int = LONGEST_TEXT) -> str:
    return whole(text if len(text) < room else text[: room - 1] + "…")


def whole(text: str) -> str:
    """A plain string, without the half characters that UTF-8 cannot carry."""
    return str.encode(text, errors="replace").decode()
