"""The ways out of the editor: a link, a deck file, and a list for a spreadsheet."""

from pyscript import window
from pyscript.ffi import to_js

from tapis.memory.deck import Deck
from tapis.memory.decks import deck_file
from tapis.memory.decks.list_writer import for_spreadsheet
from tapis.memory.decks.problems import Problem, Refused
from tapis.memory.request import Request
from tapis.memory.settings import Settings
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.dom import find
from tapis.web.memory.features.decks import links, picture_store
from tapis.web.memory.features.decks.refusals import explained

LONG_LINK = 4000

MAY_BE_CUT = Text(
    "Ce lien compte {n:caractère|caractères}. Si une messagerie le coupe, envoyez plutôt le "
    "fichier du paquet.",
    "This link has {n:character|characters}. If a messaging app cuts it, send the deck file "
    "instead.",
)
LIST_SEPARATOR = Text(";", ",")  # What a spreadsheet in that language expects.


async def share_link(deck: Deck, settings: Settings) -> None:
    url = shell.address(Request(None, settings, deck, links.fragment_of(deck)).address)
    await shell.share(url)
    if len(url) > LONG_LINK:
        messages.notify(MAY_BE_CUT.filled(n=len(url)))


async def save_file(deck: Deck) -> None:
    pictures = await picture_store.find_pictures(deck.pictures)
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


def _download(name: str, content: bytes, kind: str) -> None:
    link = find("#deck-download")
    window.URL.revokeObjectURL(link.href)  # The one before, so that they do not pile up.
    blob = window.Blob.new(window.Array.of(to_js(content)), type=kind)
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
