"""Spares an export the part of Pyodide's start that only prepares for compiled packages.

The site loads no such package, so two steps are cut from Pyodide's script.
"""

from tapis.host.runtime import SetupError

SCRIPT = "pyodide/pyodide.asm.mjs"
EDITS = {
    # Giving each of Python's 8,560 symbols an address that a package could link to.
    "updateGOT(origExports);": "",
    # Compiling a small WebAssembly wrapper for each of some 270 OpenGL functions.
    "Object.entries(GOT)){if(entry.value==-1)": (
        'Object.entries(GOT)){if(entry.value==-1&&!symName.startsWith("emscripten_gl"))'
    ),
}
NOTICE = (
    "// Pyodide (MPL 2.0). Tapis Vert edits this script and pyodide.asm.wasm:\n"
    "// see its py/tapis/host/linking.py and py/tapis/host/speculation.py.\n"
)


def without_package_linking(script: bytes) -> bytes:
    text = script.decode()
    for old, new in EDITS.items():
        if text.count(old) != 1:
            raise SetupError(f"{SCRIPT} has changed: py/tapis/host/linking.py cannot edit {old}")
        text = text.replace(old, new)
    return (NOTICE + text).encode()
