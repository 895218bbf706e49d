"""Reads the import statements of our code, to find what each page and each feature needs."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

LONGEST_CODEC_NAME = 20


@dataclass
class Needs:
    """What one bundle is made from."""

    ours: set[str] = field(default_factory=set)
    outside: set[str] = field(default_factory=set)  # Imported from the library, at once or later.
    words: set[str] = field(default_factory=set)  # Short strings, any of which may name a codec.
    pages: set[str] = field(default_factory=set)  # For a feature, the pages that can load it.


class Imports:
    def __init__(self, sources: dict[str, str]) -> None:
        """`sources` maps a path such as `tapis/saves.py` to its text."""
        self._trees = {
            path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): ast.parse(s, path)
            for path, s in sources.items()
        }

    def entries(self, pages: dict[str, str]) -> dict[str, Needs]:
        """The needs of each page, given its script, and of each module that a function imports."""
        found: dict[str, Needs] = {}
        for page, script in pages.items():
            found[page], features = self._follow({name for name, _ in _named(ast.parse(script))})
            loaded = set(found[page].ours)
            while features - loaded:
                feature = min(features - loaded)
                needs, further = self._follow({feature})
                found.setdefault(feature, needs).pages.add(page)
                features |= further
                loaded.add(feature)
        return found

    def _follow(self, names: set[str]) -> tuple[Needs, set[str]]:
        needs, features = Needs(), set[str]()
        while names:
            name = names.pop()
            if name not in self._trees:
                needs.outside.add(name)
            elif name not in needs.ours:
                needs.ours.add(name)
                names.add(name.rpartition(".")[0])
                for imported, later in _named(self._trees[name]):
                    (features if later and imported in self._trees else names).add(imported)
                needs.words |= _words(self._trees[name])
        return needs, features


def _named(node: ast.AST, later: bool = False) -> Iterator[tuple[str, bool]]:
    """Each name that an import may mean as a module, and whether it is inside a function."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, later) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module, later
        yield from ((f"{node.module}.{alias.name}", later) for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        return
    for child in ast.iter_child_nodes(node):
        yield from _named(child, later or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))


def _words(tree: ast.AST) -> set[str]:
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {
        v for v in values if isinstance(v, str) and v.isascii() and len(v) <= LONGEST_CODEC_NAME
    }
