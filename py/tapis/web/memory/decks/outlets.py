"""The ways out of the editor: a link, a deck file, a list for a spreadsheet, and paper."""

import asyncio

from pyscript import document, window
from pyscript.ffi import to_js

from tapis.memory.deck import Deck
from tapis.memory.decks import deck_file
from tapis.memory.decks.list_writer import for_spreadsheet
from tapis.memory.decks.problems import Problem, Refused
from tapis.memory.settings import Settings
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.dom import clone, find, find_all, write
from tapis.web.events import next_event
from tapis.web.memory.decks import album, drawing, sharing
from tapis.web.memory.decks.intake import Progress
from tapis.web.memory.decks.refusals import explained
from tapis.web.memory.request import link_to_deck

LONG_LINK = 4000
PAIRS_A_SHEET = 10

MAY_BE_CUT = Text(
    "Ce lien compte {n:caractère|caractères}. Si une messagerie le coupe, envoyez plutôt le "
    "fichier du paquet.",
    "This link has {n:character|characters}. If a messaging app cuts it, send the deck file "
    "instead.",
)
SHEET = Text("Page {n} sur {total}", "Page {n} of {total}")
LIST_SEPARATOR = Text(";", ",")  # What a spreadsheet in that language expects.


async def share_link(deck: Deck, settings: Settings) -> None:
    url = link_to_deck(settings, sharing.fragment_of(deck))
    await shell.share(url)
    if len(url) > LONG_LINK:
        messages.notify(MAY_BE_CUT.filled(n=len(url)))


async def save_file(deck: Deck) -> None:
    pictures = await album.find_pictures(deck.pictures)
    with explained():
        content = deck_file.write_file(deck, pictures)
    _download(deck_file.file_name(deck.name, ".memory.json"), content, "application/json")


def save_list(deck: Deck) -> None:
    with explained():
        if deck.pictures:
            raise Refused(Problem.HAS_PICTURES)
    text = for_spreadsheet(deck.pairs, LIST_SEPARATOR()) + "\n"
    content = ("\ufeff" + text.replace("\n", "\r\n")).encode()  # The mark tells Excel it is UTF-8.
    _download(deck_file.file_name(deck.name, ".csv"), content, "text/csv")


async def print_cards(deck: Deck, progress: Progress) -> None:
    """The sheets stay until the editor closes: a phone may still be reading them after `print`."""
    pictures = await album.find_pictures(deck.pictures)
    starts = range(0, len(deck.pairs), PAIRS_A_SHEET)
    sheets = []
    for number, start in enumerate(starts, start=1):
        label = SHEET.filled(n=number, total=len(starts))
        progress(label)
        sheets.append(sheet := clone("deck-sheet"))
        write(find("b", sheet), deck.name)
        write(find("span", sheet), label())
        for pair in deck.pairs[start : start + PAIRS_A_SHEET]:
            for face in pair:
                card = clone("deck-sheet-card")
                card.alt = face.text
                card.src = pictures.get(face.picture) or drawing.text_card(face.text, "none")
                find("div", sheet).append(card)
        await asyncio.sleep(0)  # A hundred sheets must not freeze the page.
    find("#deck-sheets").replaceChildren(*sheets)
    for card in find_all("#deck-sheets img"):
        if not card.complete:
            await next_event(card, "load", "error")
    progress(None)
    if find("#decks").open:
        document.body.classList.add("printing")
        window.print()


def clear_sheets() -> None:
    document.body.classList.remove("printing")
    find("#deck-sheets").replaceChildren()


def _download(name: str, content: bytes, kind: str) -> None:
    link = find("#deck-download")
    window.URL.revokeObjectURL(link.href)  # The one before, so that they do not pile up.
    blob = window.Blob.new(window.Array.of(to_js(content)), type=kind)
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
