"""« Télécharger mon jeu »: a pupil's code, with a page, the pictures and stock PyScript."""

import io
import re
import zipfile

from tapis.blackjack.cards import DECK
from tapis.memory.themes import THEMES
from tapis.texts import Text
from tapis.workshop.checks import Fetch
from tapis.workshop.steps import VARIABLES, defined_functions, lessons
from tapis.workshop.work import Work

PICTURES = {
    "memory": [motif.picture for motif in THEMES["classic"]],
    "blackjack": [f"images/{card}.png" for card in DECK],
}
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
PYODIDE += ["python_stdlib.zip"]
NOTICES = ["images/CREDITS.md", "licences/Pyodide.txt", "licences/Python.txt"]
# The files that PyScript imports as it starts. Their names end in a hash, so they are looked for.
CHUNK = re.compile(
    rb'"\./((?:core|deprecations-manager|donkey|error|py-editor|py-game|py-terminal)-[\w-]+\.js)"'
)

TABLE = Text("Les variables de la table", "The table's variables")
OURS = Text("{title} (le code de Tapis Vert)", "{title} (Tapis Vert's code)")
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


def game_code(work: Work, course: str) -> str:
    """As on the workshop's table: our functions where the pupil has none, then the pupil's."""
    written = work.written()
    variables = "\n".join(f"{name} = {value!r}" for name, value in VARIABLES[course].items())
    ours, theirs = [], []
    for step in lessons(course):
        if {*step.functions} - {*defined_functions(written.get(step.id, ""))}:
            ours.append((OURS(title=step.title), step.solved(Text.language)))
        if step.id in written:
            theirs.append((step.title(), written[step.id]))
    parts = [(TABLE(), variables), *ours, *theirs]
    return "\n\n\n".join(f"# {title}\n{code.rstrip()}" for title, code in parts) + "\n"


async def game_zip(work: Work, course: str, fetch: Fetch) -> bytes:
    """It needs nothing from any other site, so it plays behind a school's filter too."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("jeu.py", game_code(work, course))
        archive.writestr("README.txt", HOW_TO())
        for name, source in {
            "index.html": f"parts/workshop-{course}.html",
            "table.py": f"parts/workshop-{course}.py",
            "style.css": f"css/workshop-{course}.css",
        }.items():
            choice = r"\1" if Text.language == "fr" else r"\2"  # They say [[français|English]].
            archive.writestr(
                name, re.sub(r"\[\[(.*?)\|(.*?)]]", choice, (await fetch(source)).decode())
            )
        for path in [*PICTURES[course], "images/fondcarte.png", *NOTICES]:
            archive.writestr(path, await fetch(path))
        archive.writestr("licences/PyScript.txt", await fetch("runtime/licences/PyScript.txt"))
        for path in (f"runtime/pyodide/{name}" for name in PYODIDE):
            archive.writestr(path.replace(".mjs", ".js"), await fetch(path))
        chunks = ["core.js"]
        for name in chunks:
            content = await fetch(f"runtime/pyscript/{name}")
            archive.writestr(f"runtime/pyscript/{name}", content)
            chunks += sorted({found.decode() for found in CHUNK.findall(content)} - {*chunks})
    return file.getvalue()
