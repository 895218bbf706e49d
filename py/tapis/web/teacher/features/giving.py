"""Gives an assignment out, of words or of Python: its link, its QR code, its file, its classes."""

from functools import cache

from pyscript import document, window

from tapis.lessons.assignment import write_assignment
from tapis.school.columns import Given, Lesson
from tapis.school.giving import address_of
from tapis.school.session import DeskSession
from tapis.texts import Text
from tapis.web import addresses, dialogs, files, shell
from tapis.web.decks import share_panel
from tapis.web.decks.editor import deck_export
from tapis.web.dom import clone, find
from tapis.web.events import listen, on_action, run
from tapis.web.features import fetch_part
from tapis.web.view import View, view
from tapis.workshop.keeping.files import file_name, write_file
from tapis.workshop.keeping.work import Work

MAKE = Text("Créer le devoir", "Make the assignment")
SAVE_CORRECTION = Text("Enregistrer la correction", "Save the correction")
GIVE = Text(
    "Donnez ce lien de « {title} » à vos élèves. Collez leurs résultats dans « Notes ».",
    "Give this link to “{title}” to your pupils. Paste their results in “Marks”.",
)
CORRECTED = Text(
    "Ce lien porte la dernière correction. Ceux qui ont l'ancien seront notés d'après elle aussi.",
    "This link holds the latest correction. Those who have the old one will be marked by it too.",
)


async def mount(_: DeskSession) -> None:
    await fetch_part("teacher-giving")
    await fetch_part("decks-share")
    listen(find("#share"), "close", lambda _: view("#share").mark("data-no-link", False))


async def give_out(session: DeskSession, given: Given) -> None:
    panel, address, groups = _panel(session), address_of(given), session.school.groups
    url = str(window.URL.new(address, document.baseURI).href)
    dialogs.close_dialogs()
    view("#share").mark("data-no-link", not address)
    if address:
        run(lambda: shell.share(url))  # It empties the dialog, and copies the link.
    else:
        shell.open_dialog("#share")
    window.tapis.translate(panel.element)
    find("#share-extra").replaceChildren(panel.element)
    said = [GIVE(title=given.title), *[CORRECTED()] * bool(given.revision)]
    said += [share_panel.NO_PHOTOS()] if isinstance(given, Lesson) and given.deck.media else []
    panel.part("p").write(" ".join(said) if address else share_panel.NO_LINK())
    panel.part("a").mark("href", addresses.with_language(url))
    panel.part("a").mark("hidden", not address)
    panel.part("fieldset").mark("hidden", len(groups) < 2)
    panel.mark("data-id", given.id)
    for label, group in zip(
        panel.part(".choices").fill("given-to", len(groups)), groups, strict=True
    ):
        label.part("span").write(group)
        label.part("input").mark("value", group)
        label.part("input").element.checked = session.book.register.is_given(given.id, group)
    on_action("assignment-save", lambda: _save(given))
    if address:
        await share_panel.add_code(url)


@cache
def _panel(session: DeskSession) -> View:
    panel = View(clone("giving"))
    element = panel.element
    listen(
        element,
        "change",
        lambda e: session.assign(element.dataset.id, e.target.value, e.target.checked),
    )
    return panel


async def _save(given: Given) -> None:
    if isinstance(given, Lesson):
        await deck_export.save_file(
            given.deck, {"assignment": write_assignment(given)["assignment"]}
        )
    else:
        files.download(
            file_name(given.title), write_file(Work(assignment=given)).encode(), "text/x-python"
        )
