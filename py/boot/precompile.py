"""Makes the bundles. It runs in the pinned Pyodide, under Node, so its bytecode is the browser's.

`tapis.host.bundles` describes the job: our sources, and for each bundle the modules that it needs.
"""

import ast
import base64
import codecs
import fnmatch
import importlib
import importlib.util
import io
import json
import marshal
import sys
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import FrozenImporter
from typing import Any

LIBRARY = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
# Python imports these before it runs `sitecustomize`, so they stay in a zip.
FIRST = ["encodings", "encodings.aliases", "encodings.utf_8"]
ALIASES = {"importlib._bootstrap", "importlib._bootstrap_external"}  # Of modules built into Python.
WARM_UP = "tapis_warm_up"
SITECUSTOMIZE = "import tapis_bundles\ntapis_bundles.install()\n"


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


STANDARD = {
    module_name(path): path
    for path in LIBRARY.namelist()
    if path.endswith(".py") and not FrozenImporter.find_spec(module_name(path))
}


class Compiler:
    def __init__(self, sources: dict[str, str], at_start: list[str]) -> None:
        self.sources = sources | {"sitecustomize.py": SITECUSTOMIZE}
        self.paths = STANDARD | {module_name(path): path for path in self.sources}
        self.at_start = set(at_start)

    def code(self, name: str) -> bytes:
        path = self.paths[name]
        source = self.sources[path] if path in self.sources else LIBRARY.read(path)
        # Pyodide builds its own classes from its docstrings, and our own code keeps its asserts.
        level = 0 if name.startswith(("pyodide", "_pyodide", "tapis.")) else 2
        return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=level))

    def imported_by(self, names: Iterable[str]) -> set[str]:
        """The library modules that these really import, found by importing them afresh."""
        mine = {name: sys.modules.pop(name) for name in set(sys.modules) - self.at_start}
        try:
            for name in (each for like in names for each in fnmatch.filter(STANDARD, like)):
                with suppress(ImportError):  # Such as a codec of Windows.
                    importlib.import_module(name)
            return {name for name in sys.modules if name in STANDARD} - ALIASES
        finally:
            for name in set(sys.modules) - self.at_start:
                del sys.modules[name]
            sys.modules.update(mine)

    def bundle(self, names: Iterable[str], index: dict[str, str]) -> bytes:
        modules = {n: (self.paths[n].endswith("__init__.py"), self.code(n)) for n in sorted(names)}
        return zlib.compress(marshal.dumps((modules, index), 2), 9)

    def first_zip(self) -> bytes:
        header = importlib.util.MAGIC_NUMBER + b"\x01" + bytes(11)  # Not checked against a source.
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name in [*FIRST, "sitecustomize", "tapis_bundles"]:
                archive.writestr(zipfile.ZipInfo(self.paths[name] + "c"), header + self.code(name))
        return file.getvalue()


def codec_modules(words: list[str]) -> set[str]:
    """The codec of every string in our code that names one."""
    found = set()
    for word in words:
        with suppress(LookupError, ValueError):
            found.add(codecs.lookup(word).incrementaldecoder.__module__)
    return found


def top_imports(source: str) -> set[str]:
    nodes = ast.parse(source).body
    return {
        alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names
    } | {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}


def build(request: str) -> str:
    job: dict[str, Any] = json.loads(request)
    compiler = Compiler(job["sources"], job["at_start"])
    files: dict[str, str] = {}

    def emit(name: str, content: bytes) -> str:
        stem, suffix = name.rsplit(".", 1)
        path = f"code/{stem}-{sha256(content).hexdigest()[:10]}.{suffix}"
        files[path] = base64.b64encode(content).decode()
        return path

    pyscript = {module_name(p): s for p, s in job["sources"].items() if p.startswith("pyscript/")}
    wanted = {name for source in pyscript.values() for name in top_imports(source)}
    wanted |= top_imports(job["sources"][f"{WARM_UP}.py"])
    runtime = compiler.imported_by(wanted | set(job["also"])) | {*pyscript, WARM_UP}

    needs = {
        entry: (compiler.imported_by({*need["outside"], *codec_modules(need["words"])}) - runtime)
        | set(need["ours"])
        for entry, need in job["entries"].items()
    }
    features = {}
    for entry, need in job["entries"].items():
        if need["pages"]:
            modules = needs[entry] - set.intersection(*(needs[page] for page in need["pages"]))
            if modules:
                features[entry] = (emit(f"{entry}.bin", compiler.bundle(modules, {})), modules)

    def index(page: str) -> dict[str, str]:
        """Where a page finds each module that it lacks."""
        own = {e: found for e, found in features.items() if page in job["entries"][e]["pages"]}
        places: dict[str, str] = dict.fromkeys(STANDARD, job["whole_library"])
        places |= {name: path for path, modules in own.values() for name in sorted(modules)}
        return places | {entry: path for entry, (path, _) in own.items()}

    result = {
        "library": emit("first.zip", compiler.first_zip()),
        "runtime": emit("runtime.bin", compiler.bundle(runtime - set(FIRST), {})),
        "pages": {
            entry: emit(f"{entry}.bin", compiler.bundle(needs[entry], index(entry)))
            for entry, need in job["entries"].items()
            if not need["pages"]
        },
    }
    return json.dumps(result | {"files": files})
