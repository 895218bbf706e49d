"""Every stored kind says how two copies of it join."""

import ast
from importlib import import_module
from pathlib import Path

import tapis
from tapis.players.joins import kind_of

SOURCE = Path(tapis.__file__).parent


def start_of(name, module):
    """What the source alone says of the start of a slot's name."""
    if isinstance(name, ast.JoinedStr):
        return start_of(name.values[0], module)
    if isinstance(name, ast.BinOp | ast.FormattedValue):
        return start_of(getattr(name, "left", None) or name.value, module)
    if isinstance(name, ast.Constant):
        return name.value
    try:
        return eval(ast.unparse(name), vars(import_module(module)))
    except (NameError, ImportError):
        return None  # conftest.py checks those as they are saved.


def test_every_slot_in_the_source_has_a_kind():
    starts = {
        start_of(call.args[0], ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts))
        for path in SOURCE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in ("Slot", "Slots")
    } - {None}
    assert {"memory.records", "blackjack.table.", "device.removed."} <= starts
    assert [start for start in sorted(starts) if kind_of(start)[0] is None] == []


def test_a_name_is_not_taken_for_a_kind_that_it_only_starts_like():
    assert kind_of("memory.recordsmith") == (None, "memory.recordsmith")
    assert kind_of("player.4f.blackjack.table.vegas,decks=2~1")[1] == "vegas,decks=2"
