"""The banners: whose work this is, what can be undone, and a friend's game."""

from tapis.texts import Text
from tapis.web.view import view
from tapis.workshop.session import WorkshopSession
from tapis.workshop.steps import game_name

GUEST = Text(
    "Travail de {name}, ouvert à part : il n'est pas enregistré ici, et le vôtre n'est pas touché.",
    "Work by {name}, opened apart: it is not saved here, and your own is untouched.",
)
LEFT = Text(
    "Le travail de {name} que vous aviez ouvert à part a été mis de côté.",
    "The work by {name} that you had opened apart has been put aside.",
)
SOMEONE = Text("quelqu'un", "someone")
REPLACED = Text("Votre code a été remplacé.", "Your code was replaced.")
SEVERAL = Text("Le code de {n} étapes a été remplacé.", "The code of {n:step|steps} was replaced.")
WHOSE_GAME = Text("Un {game} programmé par {name}", "A {game} programmed by {name}")


def draw(session: WorkshopSession) -> None:
    notebook, is_alone = session.notebook, session.game_alone
    name, left = notebook.work.name or SOMEONE, notebook.left_guest.load()
    view("[data-action=teachers]").mark("hidden", bool(notebook.work.assignment))
    view("#guest").mark("hidden", is_alone or not notebook.guest)
    view("#guest p").write(GUEST(name=name))
    view("#left-guest").mark("hidden", bool(notebook.guest) or not left)
    view("#left-guest p").write(LEFT(name=left.name or SOMEONE) if left else "")
    view("#not-saved").mark("hidden", notebook.is_saved or bool(notebook.guest))

    replaced = notebook.replaced_with(session.step)
    view("#replaced").mark("hidden", not replaced)
    what = SEVERAL if len(replaced) > 1 else REPLACED
    view("#replaced p").write(what(n=len(replaced)))
    view("[data-action=versions]").mark("hidden", not notebook.work.earlier.get(session.step.id))

    has_run = bool(session.verdict or session.bench.yours)
    view("html").mark("data-alone", is_alone and ("playing" if has_run else "waiting"))
    view("#friend").mark("hidden", not is_alone)
    view("#friend h2").write(WHOSE_GAME(game=game_name(session.step.course), name=name))
    view("#friend [role=status]").write(session.obstacle() if session.obstacle else "")
    button = view("[data-action=play-game]")
    button.mark("hidden", has_run)
    button.mark("aria-disabled", "true" if session.progress is not None else None)
