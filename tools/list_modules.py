"""Rewrites the list of modules in pyscript.toml: `python run.py tool list_modules`.

A plain static server cannot list a folder, so a checkout's pages need every file named.
"""

from pathlib import Path

ROOT = Path(__file__).parent.parent
CONFIG = ROOT / "pyscript.toml"


def listed() -> str:
    """What pyscript.toml should hold."""
    paths = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("py/tapis/**/*.py"))
    lines = [f'"{p}" = "{p.removeprefix("py/")}"\n' for p in paths if "/host/" not in p]
    settings = CONFIG.read_text().partition("[files]\n")[0]
    return settings + "[files]\n" + "".join(lines)


if __name__ == "__main__":
    CONFIG.write_text(listed(), newline="\n")
