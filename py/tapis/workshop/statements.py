"""A step's code as its top-level statements, with the names that each one sets and needs.

The code is only read here, never run.
"""

import ast
import io
import tokenize
import warnings
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from keyword import iskeyword
from typing import NamedTuple

DEEPEST = 300  # In a browser, a syntax tree some thousands deep ends the page's Python.
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


class Statement(NamedTuple):
    lines: range  # From 0, with the comments just above it.
    is_definition: bool  # A def, a class, an import, or a lambda that is given a name.
    binds: frozenset[str]
    uses: frozenset[str]  # The global names that it reads, at once or when it is called.
    alters: frozenset[str]  # What it may change in place: `a[0] = 1`, `a.append(1)`, `fill(a)`.


@lru_cache(64)
def statements(code: str) -> tuple[Statement, ...] | None:
    """None if Python cannot read the code.

    >>> [sorted(each.uses) for each in statements("def f(n): return A[n]\\nprint(f(1))")]
    [['A'], ['f', 'print']]
    """
    try:
        if _depth(code) > DEEPEST:
            return None
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
            compile(tree, "", "exec", dont_inherit=True)
        lines = code.split("\n")
        return tuple(_statement(node, lines) for node in tree.body)
    except (SyntaxError, ValueError, MemoryError, RecursionError, tokenize.TokenError):
        return None


def _depth(code: str) -> int:
    """At least the depth of its syntax tree, but for the blocks, which Python itself limits."""
    deepest, chained, levels = 0, 0, [0]
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.NEWLINE:
            levels = [0]
        elif token.string in ("elif", "lambda"):
            chained += 1
        elif token.string == ",":
            levels[-1] = 0
        elif token.string in (")", "]", "}"):
            levels = levels[:-1] or [0]
        elif token.type == tokenize.OP or iskeyword(token.string):
            levels[-1] += 1
            levels += [0] * (token.string in "([{")
            deepest = max(deepest, sum(levels))
    return deepest + chained


def _statement(node: ast.stmt, lines: list[str]) -> Statement:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
    while first and lines[first - 1].startswith("#"):
        first -= 1
    is_definition = isinstance(node, (*_SCOPES, ast.Import, ast.ImportFrom))
    is_definition |= isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    binds, uses = _bound([node]), _free(node)
    if isinstance(node, ast.For):
        uses -= _bound([node.target])
    alters = frozenset(name for each in _in_scope([node]) for name in _altered(each))
    span = range(first, node.end_lineno or node.lineno)
    return Statement(span, is_definition, frozenset(binds), frozenset(uses), alters)


def _in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all inside them, but for what has a scope of its own."""
    waiting = [*nodes]
    for node in waiting:
        yield node
        if not isinstance(node, _SCOPES + _COMPREHENSIONS):
            waiting += ast.iter_child_nodes(node)


def _bound(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in _in_scope(nodes):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names


def _free(node: ast.AST) -> set[str]:
    names: set[str] = set()
    for each in _in_scope([node]):
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load):
            names.add(each.id)
        elif isinstance(each, _SCOPES + _COMPREHENSIONS):
            inner = [*ast.iter_child_nodes(each)]
            declared = (n.names for n in _in_scope(inner) if isinstance(n, ast.Global))
            names |= (set().union(*map(_free, inner)) - _bound(inner)).union(*declared)
    return names


def _altered(node: ast.AST) -> Collection[str]:
    if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
        return _free(node.value)
    if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
        if isinstance(call.func, ast.Name) and call.func.id == "print":
            return ()
        names = {each.id for each in call.args if isinstance(each, ast.Name)}
        return names | _free(call.func)
    return ()
