"""The ways out of the editor as a file: a deck file, and a list for a spreadsheet."""

from tapis.decks import deck_file
from tapis.decks.deck import Deck
from tapis.decks.lists.writer import for_spreadsheet
from tapis.decks.problems import Problem, Refused
from tapis.saves import Data
from tapis.spreadsheets import SEPARATOR
from tapis.texts import Text
from tapis.web import files, messages
from tapis.web.decks import picture_store

INCOMPLETE = Text(
    "Ce fichier est incomplet : il lui manque {n:image ou son|images ou sons} que ce navigateur "
    "n'a plus. N'en remplacez pas un plus ancien.",
    "This file is incomplete: it lacks {n:picture or sound|pictures or sounds} that this browser "
    "no longer has. Do not let it replace an older one.",
)


async def save_file(deck: Deck, more: Data | None = None) -> None:
    media = await picture_store.find_pictures(deck.media)
    content = deck_file.write_file(deck, media, more)
    files.download(deck_file.file_name(deck.name, ".memory.json"), content, "application/json")
    if missing := len(deck.media) - len(media):
        messages.notify(INCOMPLETE.filled(n=missing))


def save_list(deck: Deck) -> None:
    if deck.without_photos.media:
        raise Refused(Problem.HAS_PICTURES)
    text = for_spreadsheet(deck.pairs, SEPARATOR()) + "\n"
    files.download_csv(deck_file.file_name(deck.name, ".csv"), text.replace("\n", "\r\n"))
