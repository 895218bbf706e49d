"""Rewrites the list of packages in js/sources.js: `python run.py tool list_modules`.

A static server cannot list a folder. With this list, a checkout tells a package from a module
without asking, and skips each `__init__.py` that holds only a docstring.
"""

import ast
import json
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
SCRIPT = ROOT / "js/sources.js"


def listed() -> str:
    """What js/sources.js should hold."""
    has_code = {}
    for path in sorted(ROOT.glob("py/tapis/**/__init__.py")):
        name = ".".join(path.parent.relative_to(ROOT / "py").parts)
        has_code[name] = not all(map(_is_docstring, ast.parse(path.read_bytes()).body))
    line = f"const PACKAGES = {json.dumps(has_code)};"
    return re.sub(r"const PACKAGES = .*", line, SCRIPT.read_text("utf-8"))


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


if __name__ == "__main__":
    SCRIPT.write_text(listed(), "utf-8", newline="\n")
