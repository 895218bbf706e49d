"""Precompiles the Python that the pages import, so that no browser has to compile it."""

import base64
import hashlib
import json
import os
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tapis.host.imports import Imports, needs_of_library
from tapis.host.offline import parts_holding
from tapis.host.runtime import call, node
from tapis.host.wheels import fetch_libraries, read_wheel

# What the library itself imports only at the moment of need: to run a script, to report an error.
ALSO = ["encodings.utf_16_le", "encodings.unicode_escape", "importlib.machinery", "linecache"]
TO_INSTALL = ["importlib.metadata", "importlib.resources"]  # What Pyodide imports for a wheel.
LIBRARY_CODE = re.compile(r"(?!.*/(cli|__main__)\b).*\.py")  # Not its command line.
COMPILER = ["tools/precompile.mjs", "py/boot/precompile.py", "package-lock.json"]
COMPILER += ["py/boot/tapis_warm_up.py", "py/tapis/host/bundles.py"]  # What a start imports.


@dataclass
class Bundles:
    files: dict[str, bytes]
    library: str  # The few modules that Python needs before it can read a bundle.
    runtime: str  # What Pyodide and PyScript import.
    pages: dict[str, list[str]]


def make_bundles(
    checkout: Path, source: dict[str, bytes], scripts: dict[str, dict[str, str]], whole_library: str
) -> Bundles:
    """`source` is the plain site, and `scripts` holds the Python written in each page."""
    modules = sorted(name for name in source if re.fullmatch(r"py/tapis/.*\.py", name))
    sources = {name.removeprefix("py/"): source[name].decode() for name in modules}
    entries = Imports(sources).entries(scripts)
    for name, library in fetch_libraries(checkout).items():
        wheel = read_wheel(checkout / library.path)
        code = {path: wheel[path].decode() for path in wheel if LIBRARY_CODE.fullmatch(path)}
        entries[name] = needs_of_library({} if library.is_compiled else code)
        entries[name].outside |= set(library.also)
        if library.stays_a_wheel:  # Pyodide installs it: its bundle has only what it imports.
            entries[name].ours.clear()
            entries[name].outside |= set(TO_INSTALL)
        else:
            sources |= code
        entries[name].pages = set(scripts)
    for name, needs in entries.items():
        needs.later = parts_holding(name, needs.pages)
    for name in ("tapis_bundles.py", "tapis_warm_up.py"):
        sources[name] = (checkout / "py/boot" / name).read_text("utf-8")
    job = {
        "sources": sources,
        "entries": {name: asdict(needs) for name, needs in entries.items()},
        "also": ALSO,
        "whole_library": whole_library,
    }
    result = _run(checkout, job)
    files = {name: base64.b64decode(content) for name, content in result.pop("files").items()}
    return Bundles(files, **result)


def _run(checkout: Path, job: dict[str, Any]) -> dict[str, Any]:
    """The compiler's answer. Until the compiler changes, it redoes only what the job changes."""
    compiler = hashlib.sha256(b"".join((checkout / f).read_bytes() for f in COMPILER)).hexdigest()
    asked = hashlib.sha256(json.dumps(job, default=sorted).encode()).hexdigest()
    file = checkout / "build" / "bundles.json"
    last = json.loads(file.read_text()) if file.exists() else {}
    if (last.get("compiler"), last.get("asked")) != (compiler, asked):
        job["kept"] = last["kept"] if last.get("compiler") == compiler else {}
        answer = json.loads(call([node(), COMPILER[0]], checkout, json.dumps(job, default=sorted)))
        last = {"compiler": compiler, "asked": asked, "kept": answer.pop("kept"), "answer": answer}
        file.parent.mkdir(exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(last))
        draft.replace(file)
    return dict(last["answer"])
