"""An exception as JSON: where it was in the pupil's code, and what is known of its cause."""

import ast
import builtins
from difflib import get_close_matches
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

from tapis.workshop.sandbox.values import call_text, cut

OURS = "tapis"  # The file name of our stand-ins. A pupil's code is named after its step.

Json = dict[str, Any]


class NoKeyboardError(Exception):
    """What `input()` raises."""


class MissingFunctionError(Exception):
    """The code does not define the function that was asked for."""


def describe(error: BaseException, sources: dict[str, str], names: Json, called: str = "") -> Json:
    """`sources` is the pupil's code by step, and `names` all that it has defined."""
    frames: list[tuple[FrameType, int]] = []
    last = trace = error.__traceback__
    while trace:
        frames.append((trace.tb_frame, trace.tb_lineno))
        last, trace = trace, trace.tb_next
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if code := getattr(names.get(called), "__code__", None):
        places.insert(0, (code.co_filename, code.co_firstlineno))
    try:
        message = cut(str(error.msg if isinstance(error, SyntaxError) else error))
    except Exception:
        message = "?"
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    theirs = [(step, line) for step, line in places if step in sources and line]
    step, line = theirs[-1] if theirs else ("", 1)

    inside, local_names = "", set[str]()
    for frame, _ in frames:
        if frame.f_code.co_filename in sources:
            inside, local_names = "", local_names | {*frame.f_code.co_varnames}
        elif frame.f_code.co_filename == OURS:
            inside = inside or call_text(frame)
    files = {frame.f_code.co_filename for frame, _ in frames}
    is_stopped = isinstance(error, KeyboardInterrupt)
    return {
        "kind": cut(type(error).__name__),
        "message": message,
        "step": step,
        "line": line,
        "like": _name_like(error, names, local_names),
        "text": cut("".join(sources.get(step, "").split("\n")[line - 1 : line]).strip()),
        "inside": inside,
        "in_library": bool(files & sources.keys()) and places[-1][0] not in sources,
        "loop": _while_around(sources, theirs) if is_stopped else 0,
        "size": _size_indexed(last, sources) if last and isinstance(error, IndexError) else None,
    }


def _size_indexed(trace: TracebackType, sources: dict[str, str]) -> int | None:
    """The length of the list that was indexed, if finding it runs none of the pupil's code."""
    frame, code = trace.tb_frame, trace.tb_frame.f_code
    place = next(islice(code.co_positions(), trace.tb_lasti // 2, None))
    variables = {**frame.f_globals, **frame.f_locals}

    def value_of(node: ast.AST) -> object:
        match node:
            case ast.Name(name):
                return variables.get(name)
            case ast.Constant(constant):
                return constant
            case ast.Subscript(outer, index):
                items, at = value_of(outer), value_of(index)
                if type(items) is list and type(at) is int and -len(items) <= at < len(items):
                    return items[at]
        return None

    for node in ast.walk(ast.parse(sources.get(code.co_filename, ""))):
        match node:
            case ast.Subscript(indexed) | ast.Call(ast.Attribute(indexed, "pop")):
                if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == place:
                    return len(items) if type(items := value_of(indexed)) is list else None
    return None


def _name_like(error: BaseException, names: Json, local_names: set[str]) -> str:
    """The name that a misspelt one was probably meant to be, or that took its place."""
    if isinstance(error, MissingFunctionError):
        name = str(error)
        if name in names:
            return name
        known = {n for n, value in names.items() if _file_of(value) not in (None, OURS)}
    elif isinstance(error, NameError) and isinstance(error.name, str):
        name, known = error.name, {*names, *dir(builtins), *local_names}
    else:
        return ""
    return cut("".join(get_close_matches(name, sorted(known - {name}), 1, 0.72)))


def _file_of(function: object) -> str | None:
    return getattr(getattr(function, "__code__", None), "co_filename", None)


def _while_around(sources: dict[str, str], places: list[tuple[str, int]]) -> int:
    """The line of the innermost `while` that was running, if it is in the last place's step."""
    for step, line in reversed(places):
        loops = [node for node in ast.walk(ast.parse(sources[step])) if type(node) is ast.While]
        if around := [n.lineno for n in loops if n.lineno <= line <= (n.end_lineno or 0)]:
            return max(around) if step == places[-1][0] else 0
    return 0
