"""Pictures and sounds that come into a deck, from their own files or from a deck file."""

from collections.abc import Callable

from pyodide.ffi import JsException
from pyscript import window

from tapis.decks import deck_file
from tapis.decks.deck import MOST_PAIRS, Deck, Face
from tapis.decks.drafts import Draft
from tapis.decks.library import free_name
from tapis.decks.problems import Problem, Refused
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import messages
from tapis.web.decks import picture_store
from tapis.web.decks.editor import photos
from tapis.web.decks.editor.fields import name_of
from tapis.web.dom import Element
from tapis.web.files import content_of

LONGEST_SOUND_S = 15
MOST_NAMED = 4

LEFT_OUT = Text("Fichier écarté : « {name} » ({why}).", "File left out: “{name}” ({why}).")
MORE_LEFT_OUT = Text(
    "Et {n:autre fichier écarté|autres fichiers écartés}.", "And {n:more file|more files}."
)
MISSING = Text(
    "Ce fichier a {n:image ou son|images ou sons} en moins. Un nom en tient lieu.",
    "This file has {n:picture or sound|pictures or sounds} missing. A name stands in for each.",
)
PROGRESS = Text("Fichier {n} sur {total}…", "File {n} of {total}…")
SOUND_TOO_LARGE = Text("un son de plus de 2 Mo", "a sound of over 2 MB")
SOUND_TOO_LONG = Text("un son de plus de {n} s", "a sound of over {n} s").filled(n=LONGEST_SOUND_S)
SOUND_UNREADABLE = Text("illisible : essayez en MP3 ou WAV", "unreadable: try MP3 or WAV")

Progress = Callable[[Text | None], None]


def is_sound(file: Element) -> bool:
    endings = (".mp3", ".wav", ".ogg", ".oga", ".opus", ".m4a", ".flac", ".webm")
    return bool(file.type.startswith("audio/") or file.name.lower().endswith(endings))


async def read_faces(
    files: list[Element], beside: Draft, take: Callable[[Face], None], progress: Progress
) -> None:
    """Each face is stored and handed over as it is made. A file that fails is reported."""
    if files and len(beside.deck().pairs) + len(files) > MOST_PAIRS:
        raise Refused(Problem.TOO_MANY_PAIRS)
    names = {face.media: face.text for pair in beside.pictures for face in pair if face.media}
    failures = 0
    for number, file in enumerate(files, start=1):
        progress(PROGRESS.filled(n=number, total=len(files)))
        try:
            url = await (_sound_of(file) if is_sound(file) else photos.card_of_file(file))
        except Refusal as refusal:
            if (failures := failures + 1) <= MOST_NAMED:
                messages.notify(LEFT_OUT.filled(name=file.name[:60], why=refusal.reason))
            continue
        key = picture_store.key_of(url)
        await picture_store.keep({key: url})
        # Every pasted picture is called "image", and their author must tell them apart.
        names.setdefault(key, free_name(name_of(file) or "image", names.values()))
        if is_sound(file):
            take(Face(names[key], sound=key, from_file=True))
        else:
            photos.originals[key] = file
            take(Face(names[key], key, from_file=True))
    if failures > MOST_NAMED:
        messages.notify(MORE_LEFT_OUT.filled(n=failures - MOST_NAMED))


async def with_own_keys(deck: Deck, media: deck_file.Pictures, progress: Progress) -> Deck:
    """A file's keys are not trusted: each picture is checked, and filed under its true key."""
    keys, sounds = {}, deck.sounds
    for number, (key, url) in enumerate(media.items(), start=1):
        progress(PROGRESS.filled(n=number, total=len(media)))
        try:
            card = url if key in sounds else await photos.card_of(url)
        except Refusal:
            continue
        keys[key] = picture_store.key_of(card)
        await picture_store.keep({keys[key]: card})
    if missing := len(deck.media) - len(keys):
        messages.notify(MISSING.filled(n=missing))

    def own(face: Face) -> Face:
        if not face.media:
            return face
        if face.media not in keys:
            return Face(face.text or "?")
        return face._replace(picture=keys.get(face.picture, ""), sound=keys.get(face.sound, ""))

    return deck._replace(pairs=tuple((own(one), own(other)) for one, other in deck.pairs))


async def _sound_of(file: Element) -> str:
    if file.size > deck_file.LONGEST_PICTURE:
        raise Refusal(SOUND_TOO_LARGE)
    if not (url := deck_file.sound_address(await content_of(file, file.size))):
        raise Refusal(SOUND_UNREADABLE)
    try:
        decoder = window.OfflineAudioContext.new(1, 1, 22_050)
        sound = await decoder.decodeAudioData(await file.arrayBuffer())
    except JsException as error:
        raise Refusal(SOUND_UNREADABLE) from error
    if sound.duration > LONGEST_SOUND_S:
        raise Refusal(SOUND_TOO_LONG)
    return url
