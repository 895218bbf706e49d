"""Files that are chosen, dropped or pasted: word lists, deck files and pictures."""

from collections.abc import Callable

from pyodide.ffi import JsException

from tapis.memory.deck import MOST_PAIRS, Deck, Face
from tapis.memory.decks import deck_file, decoding
from tapis.memory.decks.drafts import Draft, draft_of
from tapis.memory.decks.library import free_name
from tapis.memory.decks.lists import Choices
from tapis.memory.decks.problems import Problem, Refused
from tapis.texts import Text
from tapis.web import messages
from tapis.web.dom import Element
from tapis.web.events import Refusal
from tapis.web.memory.features.decks import photos, picture_store
from tapis.web.memory.features.decks.refusals import explained

FIRST_BYTES = 2000
MOST_NAMED = 4

UNREADABLE = Text("Impossible de lire « {name} ».", "“{name}” could not be read.")
GUESSED = Text(
    "Liste lue en Windows-1252. Si les accents sont faux, enregistrez-la en UTF-8.",
    "The list was read as Windows-1252. If its accents are wrong, save it as UTF-8.",
)
LEFT_OUT = Text("Image écartée : « {name} » ({why}).", "Picture left out: “{name}” ({why}).")
MORE_LEFT_OUT = Text(
    "Et {n:autre image écartée|autres images écartées}.", "And {n:more picture|more pictures}."
)
MISSING = Text(
    "Ce fichier a {n:image absente ou illisible|images absentes ou illisibles}. "
    "Un nom en tient lieu.",
    "This file has {n:picture|pictures} missing or unreadable. A name stands in for each.",
)
PROGRESS = Text("Image {n} sur {total}…", "Picture {n} of {total}…")

Progress = Callable[[Text | None], None]


async def read_draft(file: Element, progress: Progress) -> tuple[Draft, Text | None]:
    """A word list or a deck file, and anything to say about it. Its size is checked unread."""
    with explained():
        start = await _content(file, FIRST_BYTES)
        decoding.check_signature(start)
        if deck_file.looks_like_json(start):
            if file.size > deck_file.LARGEST_FILE:
                raise Refused(Problem.FILE_TOO_LARGE)
            deck, pictures = deck_file.read_file(await _content(file, file.size))
            return draft_of(await _with_own_pictures(deck, pictures, progress)), None
        text, guessed = decoding.decode(await _content(file, decoding.LARGEST_LIST + 1))
        draft = Draft(
            photos.name_of(file), text, Choices(from_csv=file.name.lower().endswith(".csv"))
        )
        draft.deck()  # A list that is refused does not replace the deck on screen.
        return draft, GUESSED if guessed else None


async def read_pictures(files: list[Element], beside: Draft, progress: Progress) -> list[Face]:
    """The faces made from these files. One that fails is reported, and the others go on."""
    with explained():
        if len(beside.deck().pairs) + len(files) > MOST_PAIRS:
            raise Refused(Problem.TOO_MANY_PAIRS)
    names = {face.picture: face.text for pair in beside.pictures for face in pair if face.picture}
    faces, cards, failures = [], {}, []
    for number, file in enumerate(files, start=1):
        progress(PROGRESS.filled(n=number, total=len(files)))
        try:
            card = await photos.card_of_file(file)
        except Refusal as refusal:
            failures.append(LEFT_OUT.filled(name=file.name[:60], why=refusal.reason))
            continue
        key = photos.key_of(card)
        cards[key] = card
        # Every pasted picture is called "image", and a screen reader must tell them apart.
        names.setdefault(key, free_name(photos.name_of(file) or "image", names.values()))
        faces.append(Face(names[key], key))
    for failure in failures[:MOST_NAMED]:
        messages.notify(failure)
    if len(failures) > MOST_NAMED:
        messages.notify(MORE_LEFT_OUT.filled(n=len(failures) - MOST_NAMED))
    await picture_store.keep(cards)
    return faces


async def _with_own_pictures(deck: Deck, pictures: deck_file.Pictures, progress: Progress) -> Deck:
    """A file's keys are not trusted: each picture is checked, and filed under its true key."""
    keys, cards = {}, {}
    for number, (key, url) in enumerate(pictures.items(), start=1):
        progress(PROGRESS.filled(n=number, total=len(pictures)))
        try:
            card = await photos.card_of(url)
        except Refusal:
            continue
        keys[key] = photos.key_of(card)
        cards[keys[key]] = card
    if missing := len(deck.pictures) - len(keys):
        messages.notify(MISSING.filled(n=missing))
    await picture_store.keep(cards)

    def own(face: Face) -> Face:
        return (
            Face(face.text, keys[face.picture]) if face.picture in keys else Face(face.text or "?")
        )

    return deck._replace(pairs=tuple((own(one), own(other)) for one, other in deck.pairs))


async def _content(file: Element, most: int) -> bytes:
    try:
        content: bytes = (await file.slice(0, most).arrayBuffer()).to_bytes()
    except JsException as error:  # A folder, or a file that has just been moved.
        raise Refusal(UNREADABLE.filled(name=file.name[:60])) from error
    return content
