"""Reads our code, to find what each page and feature needs. It stops on what it cannot follow."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import resolve_name

from tapis.host.runtime import SetupError
from tapis.libraries import LIBRARIES

LONGEST_CODEC_NAME = 20
LOADERS = {"load_feature", "offer_feature", "fetch_feature"}
DYNAMIC = {"import_module", "__import__"}
DEFINES_LOADERS = "py/tapis/web/features.py"
IN_THE_BROWSER = {"annotationlib", "compression", "js", "pyodide", "pyodide_js", "pyscript"}
IN_THE_BROWSER |= sys.stdlib_module_names | LIBRARIES.keys()


@dataclass
class Needs:
    """What one bundle is made from."""

    ours: set[str] = field(default_factory=set)
    outside: set[str] = field(default_factory=set)  # Imported from the library, at once or later.
    words: set[str] = field(default_factory=set)  # Short strings, any of which may name a codec.
    pages: set[str] = field(default_factory=set)  # For a feature, the pages that can load it.
    later: set[str] = field(default_factory=set)  # The parts of the offline copy that hold it.


class Code:
    """A module, or a page's script."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path.partition("#")[0]
        self.package = self.path.removeprefix("py/").rpartition("/")[0].replace("/", ".")
        try:
            self.tree = ast.parse(text)
        except SyntaxError as error:
            raise SetupError(f"{self.path}, line {error.lineno}: {error.msg}") from error

    def refusal(self, node: ast.AST, reason: str) -> SetupError:
        return SetupError(f"{self.path}, line {getattr(node, 'lineno', 1)}: {reason}")


class Imports:
    def __init__(self, sources: dict[str, str]) -> None:
        """`sources` maps a path such as `tapis/saves.py` to its text."""
        self._modules = {
            _module_name(path): Code(f"py/{path}", text) for path, text in sources.items()
        }
        self._read: dict[Code, tuple[set[str], list[tuple[str, bool]]]] = {}

    def entries(self, pages: dict[str, dict[str, str]]) -> dict[str, Needs]:
        """The needs of each page, given its scripts by place, and of each feature."""
        found: dict[str, Needs] = {}
        for page, scripts in pages.items():
            found[page], features = self._follow([Code(*script) for script in scripts.items()])
            loaded = set(found[page].ours)
            while features - loaded:
                feature = min(features - loaded)
                needs, further = self._follow([Code(feature, f"import {feature}")])
                found.setdefault(feature, needs).pages.add(page)
                features |= further
                loaded.add(feature)
        return found

    def _follow(self, waiting: list[Code]) -> tuple[Needs, set[str]]:
        needs, features = Needs(), set[str]()
        for code in waiting:
            if code not in self._read:
                self._read[code] = _words(code.tree), [*self._named(code, code.tree, False)]
            words, named = self._read[code]
            needs.words |= words
            for name, later in named:
                if name not in self._modules:
                    needs.outside.add(name)
                elif later:
                    features.add(name)
                else:
                    while name and name not in needs.ours:
                        needs.ours.add(name)
                        waiting.append(self._modules[name])
                        name = name.rpartition(".")[0]
        return needs, features

    def _named(self, code: Code, node: ast.AST, later: bool) -> Iterator[tuple[str, bool]]:
        """Each name that may be a module, and whether it is needed only once a function runs."""
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Import):
            yield from ((self._known(code, node, alias.name), later) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((name, later) for name in self._imported_from(code, node))
        elif isinstance(node, ast.If) and _last_name(node.test) == "TYPE_CHECKING":
            children = [*node.orelse]
        elif code.path == DEFINES_LOADERS:
            pass
        elif isinstance(node, ast.Call) and _last_name(node.func) in LOADERS:
            name = getattr(next(iter(node.args), None), "value", None)
            if not isinstance(name, str):
                raise code.refusal(node, "a feature's name must be a string literal")
            yield self._known(code, node, name), True
            children.remove(node.func)
        elif _last_name(node) in LOADERS | DYNAMIC:
            advice = 'use an import statement, or call load_feature("NAME", ...)'
            raise code.refusal(node, f"the export cannot follow {_last_name(node)}: {advice}")
        later |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for child in children:
            yield from self._named(code, child, later)

    def _imported_from(self, code: Code, node: ast.ImportFrom) -> Iterator[str]:
        try:
            module = resolve_name("." * node.level + (node.module or ""), code.package)
        except ImportError as error:
            raise code.refusal(node, str(error)) from error
        yield self._known(code, node, module)
        parent = self._modules.get(module)
        for alias in node.names:
            if alias.asname and alias.name in LOADERS | DYNAMIC:
                raise code.refusal(node, f"the export cannot follow {alias.name} once renamed")
            inner = f"{module}.{alias.name}"
            if parent is None or inner in self._modules:
                yield inner
            elif parent.package == module and alias.name not in _defined(parent.tree):
                self._known(code, node, inner)

    def _known(self, code: Code, node: ast.AST, name: str) -> str:
        if name not in self._modules and name.partition(".")[0] not in IN_THE_BROWSER:
            raise code.refusal(node, f"there is no module {name} for the browser")
        return name


def needs_of_library(sources: dict[str, str]) -> Needs:
    """A library is taken whole, with whatever it imports anywhere."""
    needs = Needs(ours={_module_name(path) for path in sources})
    for node in (node for text in sources.values() for node in ast.walk(ast.parse(text))):
        if isinstance(node, ast.Import):
            needs.outside |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            needs.outside |= {node.module, *(f"{node.module}.{a.name}" for a in node.names)}
    return needs


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _last_name(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _defined(tree: ast.AST) -> set[object]:
    keys = ("id", "name", "asname")
    return {"*", *(getattr(node, key, None) for node in ast.walk(tree) for key in keys)}


def _words(tree: ast.AST) -> set[str]:
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {
        v for v in values if isinstance(v, str) and v.isascii() and len(v) <= LONGEST_CODEC_NAME
    }
