"""Makes the bundles. It runs in the pinned Pyodide, under Node, so its bytecode is the browser's.

`tapis.host.bundles` describes the job: our sources, and what each page, feature and library needs.
No module is in two bundles.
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
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from importlib.machinery import FrozenImporter
from typing import Any

LIBRARY = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
# Python imports these before it runs `sitecustomize`, so they stay in a zip.
FIRST = ["encodings", "encodings.aliases", "encodings.utf_8"]
ALIASES = {"importlib._bootstrap", "importlib._bootstrap_external"}  # Of modules built into Python.
WARM_UP = "tapis_warm_up"
DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
READS_ITSELF = re.compile("__doc__|__annot|get_annotations|get_type_hints|singledispatch")
SITECUSTOMIZE = "import tapis_bundles\ntapis_bundles.install()\n"


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


STANDARD = {
    module_name(path): path
    for path in LIBRARY.namelist()
    if path.endswith(".py") and not FrozenImporter.find_spec(module_name(path))
}


def standard_like(pattern: str) -> Iterable[str]:
    return fnmatch.filter(STANDARD, pattern) if "*" in pattern else STANDARD.keys() & {pattern}


def without_notes(tree: ast.Module) -> ast.Module:
    """Docstrings, and the annotations of functions: each would be a code object to download."""
    for node in ast.walk(tree):
        if isinstance(node, DOCUMENTED) and node.body[1:] and ast.get_docstring(node, False):
            del node.body[0]
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


class Compiler:
    def __init__(
        self, sources: dict[str, str], at_start: list[str], earlier: dict[str, str]
    ) -> None:
        self.sources = sources | {"sitecustomize.py": SITECUSTOMIZE}
        self.paths = STANDARD | {module_name(path): path for path in self.sources}
        self.at_start = set(at_start)
        self._earlier = earlier
        self.kept: dict[str, str] = {}  # The slow results, which the next build is handed.

    def _once(self, inputs: object, make: Callable[[], str]) -> str:
        key = sha256(repr(inputs).encode()).hexdigest()
        if key not in self.kept:
            self.kept[key] = self._earlier[key] if key in self._earlier else make()
        return self.kept[key]

    def code(self, name: str) -> bytes:
        path = self.paths[name]
        source = self.sources[path] if path in self.sources else LIBRARY.read(path)
        # Pyodide builds its own classes from its docstrings, and our own code keeps its asserts.
        level = 0 if name.startswith(("pyodide", "_pyodide", "tapis.")) else 2
        is_lean = name.startswith("tapis.") and not READS_ITSELF.search(self.sources[path])
        tree = without_notes(ast.parse(source, path)) if is_lean else source
        return marshal.dumps(compile(tree, path, "exec", dont_inherit=True, optimize=level))

    def start_with(self, names: Iterable[str]) -> set[str]:
        """The library modules that these really import. They stay imported, as in a page."""
        mine = {name: sys.modules.pop(name) for name in set(sys.modules) - self.at_start}
        self._import(names)
        self.at_start = set(sys.modules)
        sys.modules.update(mine)
        return self.at_start & STANDARD.keys() - ALIASES

    def imported_by(self, names: Iterable[str]) -> set[str]:
        """What these add to a started page, found by importing each afresh."""
        found: set[str] = set()
        for name in {each for like in names for each in standard_like(like)}:
            found.update(self._once(name, partial(self._added_by, name)).split())
        return found & STANDARD.keys() - ALIASES

    def _added_by(self, name: str) -> str:
        mine = {name: sys.modules.pop(name) for name in set(sys.modules) - self.at_start}
        self._import([name])
        added = sorted(set(sys.modules) - self.at_start)
        for new in added:
            del sys.modules[new]
        sys.modules.update(mine)
        return " ".join(added)

    def _import(self, names: Iterable[str]) -> None:
        for name in STANDARD.keys() & names:
            with suppress(ImportError):  # Such as a codec of Windows.
                importlib.import_module(name)

    def bundle(self, names: Iterable[str], *index: dict[str, Any]) -> bytes:
        paths = {name: self.paths[name] for name in sorted(names)}

        def make() -> str:
            modules = {n: (path.endswith("__init__.py"), self.code(n)) for n, path in paths.items()}
            return zlib.compress(marshal.dumps((modules, *index), 2), 9).hex()

        sources = [(path, self.sources.get(path)) for path in paths.values()]
        return bytes.fromhex(self._once((sources, index), make))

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


def share_out(needs: dict[str, set[str]], pages_of: dict[str, list[str]]) -> list[set[str]]:
    """Put together the modules that are always wanted together.

    A page starts on a few bundles: those of each group of pages, less what other pages load later.
    """
    groups: dict[object, set[str]] = {}
    for module in sorted(set().union(*needs.values())):
        users = {entry for entry in needs if module in needs[entry]}
        pages = frozenset(entry for entry in users if not pages_of[entry])
        is_borrowed = any(set(pages_of[entry]) - pages for entry in users)
        groups.setdefault((pages, is_borrowed) if pages else frozenset(users), set()).add(module)
    return list(groups.values())


def build(request: str) -> str:
    job: dict[str, Any] = json.loads(request)
    compiler = Compiler(job["sources"], job["at_start"], job["kept"])
    files: dict[str, str] = {}

    def emit(name: str, content: bytes) -> str:
        stem, suffix = name.rsplit(".", 1)
        path = f"code/{stem}-{sha256(content).hexdigest()[:10]}.{suffix}"
        files[path] = base64.b64encode(content).decode()
        return path

    pyscript = {module_name(p): s for p, s in job["sources"].items() if p.startswith("pyscript/")}
    wanted = {name for source in pyscript.values() for name in top_imports(source)}
    wanted |= top_imports(job["sources"][f"{WARM_UP}.py"])
    runtime = compiler.start_with(wanted | set(job["also"])) | {*pyscript, WARM_UP}

    entries: dict[str, Any] = job["entries"]
    needs = {
        entry: compiler.imported_by({*need["outside"], *codec_modules(need["words"])})
        | set(need["ours"])
        for entry, need in entries.items()
    }
    pages = [entry for entry in entries if not entries[entry]["pages"]]
    groups = share_out(needs, {entry: need["pages"] for entry, need in entries.items()})

    def name_of(modules: set[str]) -> str:
        """It starts with the parts of the offline copy that hold it, unless the first one does."""
        parts = [entries[entry]["later"] for entry in needs if needs[entry] & modules]
        folder = "".join(f"{part}/" for part in sorted(set().union(*parts)) if all(parts))
        return f"{folder}py-{max(modules).removeprefix('tapis.')}"

    bundles = {emit(f"{name_of(m)}.bin", compiler.bundle(m)): m for m in groups}
    # Ours that no page uses, such as those kept for other people's code.
    unused = {name for name in compiler.paths if name.startswith("tapis.")}.difference(*groups)
    bundles[emit("unused.bin", compiler.bundle(unused))] = unused

    def files_for(entry: str) -> list[str]:
        return [path for path, modules in bundles.items() if modules & needs[entry]]

    places = dict.fromkeys(STANDARD, job["whole_library"])
    places |= {name: path for path, modules in bundles.items() for name in sorted(modules)}
    features = {entry: files_for(entry) for entry in entries if entry not in pages}
    index = emit("index.bin", compiler.bundle([], places, features))
    result = {
        "library": emit("first.zip", compiler.first_zip()),
        "runtime": emit("runtime.bin", compiler.bundle(runtime - set(FIRST))),
        "pages": {page: [index, *files_for(page)] for page in pages},
    }
    return json.dumps(result | {"files": files, "kept": compiler.kept})
