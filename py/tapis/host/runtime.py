"""Fetches the pinned PyScript, Pyodide, CodeMirror and font from npm into `runtime/`."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

from tapis.decks.emoji import LANGUAGES
from tapis.host import emoji

OLDEST_NODE = 20

# Stock PyScript imports its plugins, in the examples and in a pupil's downloaded game.
PLUGINS = ["deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal"]
CHUNKS = ["core", "toml", *PLUGINS]
# For each folder of the runtime: its npm package and the files that the pages use.
PACKAGES = {
    "pyodide": (
        "pyodide",
        ["pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip"],
    ),
    "pyscript": ("@pyscript/core", ["dist/core.js", *(f"dist/{name}-*.js" for name in CHUNKS)]),
}
NAMED = {
    "fonts/fraunces.woff2": "@fontsource/fraunces/files/fraunces-latin-600-normal.woff2",
    "formats/numfmt.js": "numfmt/dist/index.js",
    "licences/Emojibase.txt": "emojibase-data/LICENSE",
    "licences/Fraunces.txt": "@fontsource/fraunces/LICENSE",
    "licences/numfmt.txt": "numfmt/LICENSE",
    "licences/PyScript.txt": "@pyscript/core/LICENSE",
}


class SetupError(Exception):
    """Something that the person at the terminal must be told, without a traceback."""


def explained(error: OSError | SetupError) -> str:
    if isinstance(error, SetupError):
        return str(error)
    reason = (error.strerror or str(error)).lower()
    place = error.filename or "the folder"
    return f"cannot read or write {place} ({reason}). Use a folder that you can write to."


def node() -> str:
    """The path of a recent enough Node."""
    path = shutil.which("node")
    if not path or not shutil.which("npm"):
        raise SetupError(f"Node {OLDEST_NODE} or later, with npm, was not found.")
    version = call([path, "--version"]).strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise SetupError(f"Node {version} is too old: {OLDEST_NODE} or later is needed.")
    return path


def call(command: list[str], folder: Path | None = None, given: str = "") -> str:
    done = subprocess.run(
        command, cwd=folder, input=given, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise SetupError(f"{Path(command[0]).stem} failed:\n{done.stderr.strip()[-2000:]}")
    return done.stdout


def editor_files(checkout: Path) -> dict[str, str]:
    """CodeMirror's packages, each with its file's place in `runtime/`, as js/loader.js has it."""
    names = json.loads((checkout / "package.json").read_bytes())["editor"]
    return {name: f"editor/{name.lstrip('@').replace('/', '-')}.js" for name in names}


def fetch_runtime(checkout: Path) -> Path:
    """The runtime folder, fetched again only if the pinned versions have changed."""
    runtime, modules = checkout / "runtime", checkout / "node_modules"
    editor = json.loads((checkout / "package.json").read_bytes())["editor"]
    files = repr((PACKAGES, NAMED, LANGUAGES, editor))
    pins = (checkout / "package-lock.json").read_bytes() + files.encode()
    stamp, wanted = runtime / ".pins", hashlib.sha256(pins).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and modules.exists():
        return runtime

    node()
    print("Fetching PyScript and Pyodide with npm...", flush=True)
    npm = shutil.which("npm") or "npm"
    call([npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], checkout)
    shutil.rmtree(runtime, ignore_errors=True)
    sources = {name: modules / path for name, path in NAMED.items()}
    sources |= {to: modules / name / editor[name] for name, to in editor_files(checkout).items()}
    for folder, (package, patterns) in PACKAGES.items():
        for pattern in patterns:
            sources |= {f"{folder}/{f.name}": f for f in (modules / package).glob(pattern)}
    for name, source in sources.items():
        (runtime / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, runtime / name)
    emoji.write_names(modules / "emojibase-data", runtime / "emoji")
    stamp.write_text(wanted)
    return runtime
