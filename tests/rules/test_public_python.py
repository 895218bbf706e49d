"""The public Python that has been released still imports, and takes its arguments in order."""

import inspect
from functools import reduce
from importlib import import_module
from pathlib import Path

RELEASED = Path(__file__).parent.parent / "reference/public-python.txt"


def test_every_released_name_keeps_its_place_and_its_parameters():
    lines = [line for line in RELEASED.read_text().splitlines() if not line.startswith("#")]
    broken = []
    for line in lines:
        module, name, *released = line.split()
        try:
            found = reduce(getattr, name.split("."), import_module(module))
        except (AttributeError, ImportError):
            broken.append(line)
            continue
        now = [*inspect.signature(found).parameters.values()] if released else []
        kept, added = now[: len(released)], now[len(released) :]
        if [p.name for p in kept] != released or any(p.default is p.empty for p in added):
            broken.append(line)
    assert (len(lines) > 300, broken) == (True, [])
