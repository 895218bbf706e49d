"""« Mon travail »: the pupil's name, the `.py` file, the links and the game to take away."""

from collections.abc import Iterator

from tapis.links import query
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import addresses, messages, shell
from tapis.web.dom import find
from tapis.web.events import on_action, run
from tapis.web.files import download
from tapis.web.people.signature import Signature
from tapis.web.people.who import note_signed
from tapis.web.view import view
from tapis.workshop.keeping import files, fragments
from tapis.workshop.keeping.files import file_name
from tapis.workshop.keeping.game_zip import game_zip
from tapis.workshop.keeping.work import Work
from tapis.workshop.playing.tables import Table
from tapis.workshop.session import WorkshopSession
from tapis.workshop.steps import OWN, STEPS, game_name, lessons

LONG_LINK = 4000

FILE = Text("atelier", "workshop")
MY_GAME = Text("mon-{game}.zip", "my-{game}.zip")
SAVED = Text(
    "Votre code est enregistré dans ce navigateur à mesure que vous tapez. Pour le rendre, ou pour "
    "continuer ailleurs, prenez un fichier ou un lien : ils contiennent toutes vos étapes.",
    "Your code is saved in this browser as you type. To hand it in, or to go on elsewhere, take a "
    "file or a link: both hold all your steps.",
)
NOT_SAVED = Text(
    "Votre code n'est pas enregistré : le stockage de ce navigateur est plein ou bloqué. "
    "Téléchargez le .py avant de fermer la page.",
    "Your code is not saved: this browser's storage is full or blocked. Download the .py before "
    "you close the page.",
)
OF_A_GUEST = Text(
    "Ce travail est ouvert à part : il n'est pas enregistré dans ce navigateur. Pour le garder, "
    "prenez un fichier ou un lien, ou choisissez « En faire mon travail ».",
    "This work is open apart: it is not saved in this browser. To keep it, take a file or a link, "
    "or choose “Make it my work”.",
)
NAMES_IT = Text(
    "Le fichier et le lien nomment le devoir « {title} », et disent quels indices et quelles "
    "solutions vous avez ouverts.",
    "The file and the link name the assignment “{title}”, and say which hints and solutions you "
    "have opened.",
)
TELLS_HELP = Text(
    "Le fichier et le lien disent quels indices et quelles solutions vous avez ouverts.",
    "The file and the link say which hints and solutions you have opened.",
)
GAME = Text(
    "Votre {game} devient un petit site qui marche tout seul. Il contient votre code pour "
    "{written:étape|étapes} sur {total}, bugs compris, et le nôtre pour le reste.",
    "Your {game} becomes a small site that works on its own. It holds your code for "
    "{written:step|steps} out of {total}, bugs included, and ours for the rest.",
)
FREE_GAME = Text(
    "Votre {game} devient un petit site qui marche tout seul, avec le programme de cette étape.",
    "Your {game} becomes a small site that works on its own, with this step's program.",
)
LEFT_OUT = Text(
    "L'étape « {title} » a une erreur à la ligne {line} : dans ce jeu, comme sur la table, notre "
    "code la remplace.",
    "The step “{title}” has an error on line {line}: in this game, as on the table, our code "
    "stands in for it.",
)
WILL_NOT_START = Text(
    "Ce jeu ne démarrera pas plus que sur la table : {why}",
    "This game will no more start than it does on the table: {why}",
)
WHOLE_WORKSHOP = Text("Tout l'atelier", "The whole workshop")
PACKING = Text("Préparation de votre jeu…", "Packing your game…")
NOTHING_YET = Text("Vous n'avez encore rien écrit.", "You have not written anything yet.")
MAY_BE_CUT = Text(
    "Ce lien compte {n:caractère|caractères}. Si une messagerie le coupe, envoyez le fichier .py.",
    "This link has {n:character|characters}. If a messaging app cuts it, send the .py file.",
)


def mount(session: WorkshopSession) -> None:
    _Dialog(session)


class _Dialog:
    def __init__(self, session: WorkshopSession) -> None:
        self._session, self._notebook = session, session.notebook
        self._warnings: list[Text] = []  # About the game that was last downloaded.
        self._signature = Signature(self._signed)
        self._shares_game = False  # Once it is signed.
        on_action("files", self._open)
        on_action("save-code", self._save_code)
        on_action("share", self._share)
        on_action("share-game", self._offer_game)
        on_action("save-game", self._save_game)
        session.watchers.append(self._draw)

    async def _open(self) -> None:
        await self._signature.open()
        self._warnings, self._shares_game = [], False
        shell.open_dialog("#files")
        self._draw()

    def _signed(self) -> None:
        self._session.refresh()
        if self._shares_game:
            run(self._offer_game)

    def _draw(self) -> None:
        if not find("#files").open:
            return
        notebook, step = self._notebook, self._session.step
        work, assignment = notebook.work, notebook.work.assignment
        saved = OF_A_GUEST if notebook.guest else SAVED if notebook.is_saved else NOT_SAVED
        view("#next-person").mark("hidden", bool(notebook.guest))
        self._signature.draw(notebook.signer)
        view("[data-action=sign]").mark("hidden", bool(notebook.guest))
        view("#where-saved").write(saved())
        view("#what-is-told").write(
            NAMES_IT(title=assignment.title) if assignment else TELLS_HELP()
        )

        # The game would hold our code for the steps that are still to write.
        is_offered = step.is_free or (
            step.course != OWN and (not assignment or assignment.solutions)
        )
        is_offered &= any(
            each.course == step.course and not each.is_challenge for each in work.steps.values()
        )
        view("[data-action=save-game]").mark("hidden", not is_offered)
        ids = {each.id for each in lessons(step.course)}
        note = (FREE_GAME if step.is_free else GAME).filled(
            game=game_name(step.course), written=len(ids & {*work.written()}), total=len(ids)
        )
        view("#game-note").write(note() if is_offered else "")
        view("#game-warnings").write(" ".join(warning() for warning in self._warnings))

        others = [
            each for each in notebook.assignments if not assignment or each.id != assignment.id
        ]
        links = [(each.title, fragments.assignment_fragment(each)) for each in others]
        links += [(WHOLE_WORKSHOP(), "workshop.html")] * bool(assignment)
        view("#other-work").mark("hidden", not links)
        items = view("#other-work ul").fill("step", len(links))
        for item, (title, address) in zip(items, links, strict=True):
            item.part("a").write(title)
            item.part("a").mark("href", "?" * address.startswith("#") + address)

    def _something(self) -> Work:
        if not self._notebook.work.code:
            raise Refusal(NOTHING_YET)
        if self._notebook.signer and not self._notebook.guest:
            note_signed()
        return self._notebook.hand_in()

    def _save_code(self) -> None:
        work = self._something()
        name = file_name(work.assignment.title if work.assignment else FILE(), work.name)
        download(name, files.write_file(work).encode(), "text/x-python")

    async def _share(self) -> None:
        asked = query({"step": self._session.step.id})
        await _show_link(asked + fragments.write_fragment(self._something()))

    async def _offer_game(self) -> None:
        notebook, step = self._notebook, self._session.step
        self._shares_game = not (notebook.signer or notebook.guest)
        if self._shares_game:
            await self._signature.open()
            self._signature.ask()
        else:
            game = Work(notebook.signer, {step.id: notebook.code(step)})
            await _show_link(fragments.write_fragment(game, fragments.GAME))

    async def _save_game(self) -> None:
        session, button = self._session, view("[data-action=save-game]")
        course = session.step.course
        button.mark("aria-disabled", "true")
        messages.notify(PACKING)
        try:
            content = await game_zip(await session.try_game(), course, session.fetch)
        finally:
            button.mark("aria-disabled", None)
            messages.withdraw(PACKING)
        self._warnings = [*_warnings(session.bench.table)] if session.bench.table else []
        self._draw()
        download(MY_GAME(game=course), content, "application/zip")


def _warnings(table: Table) -> Iterator[Text]:
    for error in filter(None, (verdict.error for verdict in table.left_out)):
        yield LEFT_OUT.filled(title=STEPS[error.step].title, line=error.line)
    if table.trouble and table.trouble not in table.left_out:
        yield WILL_NOT_START.filled(why=table.trouble.message)


async def _show_link(asked: str) -> None:
    url = addresses.address(asked)
    await shell.share(url)
    if len(url) > LONG_LINK:
        messages.notify(MAY_BE_CUT.filled(n=len(url)))
