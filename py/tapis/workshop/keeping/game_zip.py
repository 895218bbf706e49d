"""« Télécharger mon jeu »: a pupil's code, with a page, the pictures and stock PyScript."""

import html
import io
import re
import zipfile

from tapis.blackjack.cards import DECK
from tapis.memory.themes import THEMES
from tapis.texts import Text, conventions, in_language
from tapis.workshop.checking.checks import Fetch

PICTURES = {
    "memory": [motif.picture for motif in THEMES["classic"]],
    "blackjack": [f"images/{card}.png" for card in DECK],
}
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
PYODIDE += ["python_stdlib.zip"]
READABLE_BY_ALL = 0o100644 << 16  # Or a web server could not read what is unpacked.
NOTICES = ["images/CREDITS.md", "licences/Pyodide.txt", "licences/Python.txt"]
# The files that PyScript imports as it starts. Their names end in a hash, so they are looked for.
CHUNK = re.compile(
    rb'"\./((?:core|deprecations-manager|donkey|error|py-editor|py-game|py-terminal)-[\w-]+\.js)"'
)

HOW_TO = Text(
    "Votre code est dans jeu.py. table.py dessine la table et appelle vos fonctions.\n\n"
    "Pour jouer, lancez cette commande dans ce dossier, puis ouvrez l'adresse qu'elle affiche :\n\n"
    "    python -m http.server\n\n"
    "Un double clic sur index.html ne suffit pas : Python a besoin d'un serveur. Vous pouvez\n"
    "aussi déposer le dossier entier chez un hébergeur de pages web.\n",
    "Your code is in jeu.py. table.py draws the table and calls your functions.\n\n"
    "To play, run this command in this folder, then open the address that it shows:\n\n"
    "    python -m http.server\n\n"
    "A double click on index.html is not enough: Python needs a server. You can also put the\n"
    "whole folder on any web host.\n",
)


async def game_zip(code: str, course: str, fetch: Fetch) -> bytes:
    """It needs nothing from any other site, so it plays behind a school's filter too."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:

        def add(name: str, content: str | bytes) -> None:
            archive.writestr(name, content)
            archive.getinfo(name).external_attr = READABLE_BY_ALL

        add("jeu.py", code)
        add("README.txt", HOW_TO())
        for name, source in {
            "index.html": f"parts/workshop-{course}.html",
            "table.py": f"parts/workshop-{course}.py",
            "style.css": f"css/workshop-{course}.css",
        }.items():
            escape = html.escape if name.endswith(".html") else _for_python
            content = in_language((await fetch(source)).decode(), Text.language, escape)
            root = f'<html lang="{Text.language}" dir="{conventions().direction}">'
            add(name, content.replace('<html lang="fr" dir="ltr">', root))
        for path in [*PICTURES[course], "images/fondcarte.png", *NOTICES]:
            add(path, await fetch(path))
        add("licences/PyScript.txt", await fetch("runtime/licences/PyScript.txt"))
        for path in (f"runtime/pyodide/{name}" for name in PYODIDE):
            add(path.replace(".mjs", ".js"), await fetch(path))
        chunks = ["core.js"]
        for name in chunks:
            chunk = await fetch(f"runtime/pyscript/{name}")
            add(f"runtime/pyscript/{name}", chunk)
            chunks += sorted({found.decode() for found in CHUNK.findall(chunk)} - {*chunks})
    return file.getvalue()


def _for_python(words: str) -> str:
    """They stand between double quotes."""
    return words.replace("\\", "\\\\").replace('"', '\\"')
