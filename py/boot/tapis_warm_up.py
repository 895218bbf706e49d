"""The work that js/warm_up.js gives Python, so that Chromium optimises it and keeps the result.

Chromium stores the machine code at the moment when it has made 1 MB of it. So the kinds of work
that a start and a click do come first, and compiling and packing make up the amount.
"""

import json
import marshal
import re
import zlib
from collections.abc import Iterator

import tapis_bundles
from pyscript import document

SAVE = {"moves": [1, 2.5, "carte cachée", None, True] * 5, "table": {"rules": "classic"}}
SOURCE = "def f(a, b=2):\n for x in a:\n  if x > b: yield [y + 1 for y in x.z(3, k=4)]\n"
STEPS = 40


def steps() -> Iterator[None]:
    """Each step takes a few milliseconds."""
    for work in (_start, _draw, _save, _compile):
        for step in range(STEPS):
            work(step)
            yield


def _start(step: int) -> None:
    for code in tapis_bundles.compiled_modules()[step % 4 :: 4]:
        marshal.loads(code)
    for _ in range(50):
        type("Made", (Exception,), {"__eq__": _start, "size": property(len)})


def _draw(step: int) -> None:
    element = document.createElement("p")
    for number in range(80):
        text = "{name} : {share:+,.2f} {step:02}".format(name="é", share=number / 7, step=step)
        element.setAttribute("title", re.sub(r"(\w+)\s*:\s*", r"\1 ", text))
        element.getAttribute("title").upper().replace(" ", ",").split(",")


def _save(step: int) -> None:
    for _ in range(50):
        json.loads(json.dumps(SAVE))
        sorted({(number % 7, str(number + step)) for number in range(20)})
        repr((step / 7, 7**90 // (step + 3), SAVE))


def _compile(step: int) -> None:
    compile(SOURCE * 15, str(step), "exec")
    zlib.decompress(zlib.compress(SOURCE.encode() * 200 + bytes(range(256)) * 30))
