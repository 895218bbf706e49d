"""« Mon travail »: the pupil's name, the `.py` file, the link and the game to take away."""

import re

from tapis.links import query
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.dom import find
from tapis.web.events import Refusal, listen, on_action
from tapis.web.files import download
from tapis.web.view import view
from tapis.workshop import work
from tapis.workshop.game_zip import game_zip
from tapis.workshop.session import Session
from tapis.workshop.steps import lessons

LONG_LINK = 4000

FILE = Text("atelier", "workshop")
MY_GAME = Text("mon-{game}.zip", "my-{game}.zip")
GAME = Text(
    "Votre {game} devient un petit site qui marche tout seul. Il contient votre code pour "
    "{written:étape|étapes} sur {total}, bugs compris, et le nôtre pour le reste.",
    "Your {game} becomes a small site that works on its own. It holds your code for "
    "{written:step|steps} out of {total}, bugs included, and ours for the rest.",
)
PACKING = Text("Préparation de votre jeu…", "Packing your game…")
NOTHING_YET = Text("Vous n'avez encore rien écrit.", "You have not written anything yet.")
MAY_BE_CUT = Text(
    "Ce lien compte {n:caractère|caractères}. Si une messagerie le coupe, envoyez le fichier .py.",
    "This link has {n:character|characters}. If a messaging app cuts it, send the .py file.",
)


def mount(session: Session) -> None:
    notebook, name = session.notebook, find("#pupil-name")

    def open_dialog() -> None:
        name.value = notebook.work.name
        shell.open_dialog("#files")
        draw()

    def draw() -> None:
        if find("#files").open:
            steps = {step.id for step in lessons(session.step.course)}
            game, written = session.step.course.title(), steps & {*notebook.work.written()}
            view("#game-note").write(GAME(game=game, written=len(written), total=len(steps)))

    def something() -> work.Work:
        if not notebook.work.code:
            raise Refusal(NOTHING_YET)
        return notebook.work

    def save_code() -> None:
        stem = "-".join(re.findall(r"\w+", f"{FILE()} {notebook.work.name}"))
        download(f"{stem}.py", work.write_file(something()).encode(), "text/x-python")

    async def share() -> None:
        url = shell.address(query({"step": session.step.id}) + work.write_fragment(something()))
        await shell.share(url)
        if len(url) > LONG_LINK:
            messages.notify(MAY_BE_CUT.filled(n=len(url)))

    async def save_game() -> None:
        button, course = view("[data-action=save-game]"), session.step.course
        button.mark("aria-disabled", "true")
        messages.notify(PACKING)
        try:
            content = await game_zip(notebook.work, course, session.fetch)
        finally:
            button.mark("aria-disabled", None)
            messages.withdraw(PACKING)
        download(MY_GAME(game=course), content, "application/zip")

    listen(name, "input", lambda _: notebook.sign(name.value))
    on_action("files", open_dialog)
    on_action("save-code", save_code)
    on_action("share", share)
    on_action("save-game", save_game)
    session.watchers.append(draw)
