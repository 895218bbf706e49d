"""A deck of one's own: pairs of faces, each a text, a picture or a sound."""

import re
from typing import NamedTuple
from unicodedata import normalize

from tapis import saves
from tapis.saves import Data

FEWEST_PAIRS = 2
MOST_PAIRS = 1000
LONGEST_FACE = 120
LONGEST_NAME = 60
LONGEST_EMOJI = 16
BESIDE, INSTEAD = "beside", "instead"

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF]
_INVISIBLE = [0xAD, 0x200B, *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]
_TIDIED = dict.fromkeys(_CONTROLS, " ") | dict.fromkeys(_INVISIBLE, "")
_MARKS = dict.fromkeys([0x61C, 0x200E, 0x200F, 0xFE0F], "")  # Direction and emoji style.
_LANGUAGE = r"(?:[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*)?"
# Version 1 did not note which names came from a file. These are the ones that devices make up.
_DEVICE_NAME = (
    r"(?i)(?:img|dsc[nf]?|pxl|images?|photo|picture|scan|audio)[ -]?\(?\d[\w ().-]*|.*\d{6}.*"
    r"|(?:screen ?shot|capture d|whatsapp).*\d.*|[\da-f-]{16,}|image|audio"
)


class TooManyPairs(saves.Damaged):
    """A deck that may be sound, but is over `MOST_PAIRS`."""


class TextTooLong(saves.Damaged):
    """A deck that may be sound, but has a face or a name that is over its limit."""


def tidy(text: str) -> str:
    r"""One spelling for a text: composed accents, single spaces, no control or hidden character.

    >>> tidy(" e\u0301te\u0301 \t indien\u200b")
    'été indien'
    """
    if not text.isprintable():
        text = text.translate(_TIDIED)
    return " ".join(normalize("NFC", text).split())


def is_device_name(name: str) -> bool:
    """
    >>> is_device_name("IMG 2034"), is_device_name("le phare")
    (True, False)
    """
    return bool(re.fullmatch(_DEVICE_NAME, name))


class Face(NamedTuple):
    """What a card shows. With a `picture` or a `sound` (a key in the store), `text` is its name."""

    text: str
    picture: str = ""
    sound: str = ""
    from_file: bool = False  # The name is still the file's, which is for its author's eyes only.
    emoji: str = ""
    illustration: str = ""  # For a word with an emoji or a picture: `BESIDE` it or `INSTEAD`.

    @property
    def media(self) -> str:
        return self.picture or self.sound

    @property
    def is_word(self) -> bool:
        """Its text is a word of the list, and not the name of a picture or a sound."""
        return bool(self.illustration) or not self.media

    @property
    def is_written(self) -> bool:
        return self.is_word and self.illustration != INSTEAD

    @property
    def caption(self) -> str:
        """The text that a player may be shown or told, if any."""
        hidden = not self.is_word and (self.from_file or is_device_name(self.text))
        return "" if hidden else self.text

    @property
    def look(self) -> tuple[str, str]:
        """Equal for two faces that a player cannot tell apart."""
        if self.illustration == BESIDE:
            return ("text", f"{self.text}\n{self.emoji}{self.picture}")
        if self.emoji:
            return ("emoji", self.emoji)
        if self.picture or self.sound:
            return ("picture", self.picture) if self.picture else ("sound", self.sound)
        return ("text", self.text if self.text.isascii() else self.text.translate(_MARKS))


Pair = tuple[Face, Face]


class Deck(NamedTuple):
    name: str
    pairs: tuple[Pair, ...]
    languages: tuple[str, str] = ("", "")  # In which each side is spoken, such as "en-GB".
    heard: int | None = None  # The side whose texts are spoken and not shown.

    @property
    def pictures(self) -> list[str]:
        """The keys of its pictures, once each."""
        return list({face.picture: 0 for pair in self.pairs for face in pair if face.picture})

    @property
    def sounds(self) -> list[str]:
        return list({face.sound: 0 for pair in self.pairs for face in pair if face.sound})

    @property
    def media(self) -> list[str]:
        return self.pictures + self.sounds

    @property
    def apart(self) -> int | None:
        """The side whose texts are other cards than the same texts on the other side, if any.

        A word that is heard is not that word in writing, and "table" in English is not French.
        """
        return 1 if self.heard is not None or len(set(self.languages)) > 1 else None

    @property
    def without_photos(self) -> "Deck":
        """Its illustrated words keep their emoji, which fits in a link, and lose their photo."""
        faces = (Face(f.text) if f.illustration and f.picture else f for p in self.pairs for f in p)
        return self._replace(pairs=tuple(zip(faces, faces, strict=True)))


def write_deck(deck: Deck) -> Data:
    """
    >>> write_deck(Deck("Pets", ((Face("dog"), Face("a dog", "5f3a")),)))
    {'name': 'Pets', 'pairs': [['dog', {'name': 'a dog', 'picture': '5f3a'}]]}
    """
    data: Data = {"name": deck.name, "pairs": [[*map(write_face, pair)] for pair in deck.pairs]}
    if any(deck.languages):
        data |= {"languages": list(deck.languages), "heard": deck.heard}
    return data


def read_deck(value: object) -> Deck:
    data = saves.record(value)
    written = saves.items(data.get("pairs"))
    if len(written) > MOST_PAIRS:
        raise TooManyPairs
    first, second = map(_read_language, _two(data.get("languages", ["", ""])))
    spoken = [side for side, language in enumerate((first, second)) if language]
    return Deck(
        _read_text(data.get("name"), LONGEST_NAME),
        tuple((read_face(one), read_face(other)) for one, other in map(_two, written)),
        (first, second),
        saves.one_of(data.get("heard"), [None, *spoken]),
    )


def write_face(face: Face) -> object:
    if face.illustration:
        shown = {"emoji": face.emoji} if face.emoji else {"picture": face.picture}
        return {"name": face.text, **shown, "illustration": face.illustration}
    if not face.media:
        return face.text
    written = {"name": face.text, "picture" if face.picture else "sound": face.media}
    return written | {"from_file": True} if face.from_file else written


def _two(value: object) -> list[object]:
    both = saves.items(value, 2)
    saves.require(len(both) == 2, "one for each side")
    return both


def _read_language(value: object) -> str:
    language = saves.text(value, 35)
    saves.require(re.fullmatch(_LANGUAGE, language), "a language's tag")
    return language


def read_face(value: object) -> Face:
    if isinstance(value, dict) and "illustration" in value:
        word = read_face(saves.text(value.get("name"), 10 * LONGEST_FACE))
        word = word._replace(illustration=saves.one_of(value["illustration"], [BESIDE, INSTEAD]))
        if "picture" in value:
            return word._replace(
                picture=read_face({"name": "", "picture": value["picture"]}).picture
            )
        saves.require(emoji := tidy(saves.text(value.get("emoji"), LONGEST_EMOJI)), "an emoji")
        return word._replace(emoji=emoji)
    if isinstance(value, dict):
        is_sound = "picture" not in value
        key = saves.text(value.get("sound" if is_sound else "picture"), 64)
        saves.require(key.isascii() and key.isalnum(), "a picture's or a sound's key")
        name = _read_text(value.get("name"), LONGEST_FACE)
        picture, sound = ("", key) if is_sound else (key, "")
        return Face(name, picture, sound, saves.flag(value.get("from_file", False)))
    text = _read_text(value, LONGEST_FACE)
    saves.require(text, "a face that is not blank")
    return Face(text)


def _read_text(value: object, longest: int) -> str:
    if isinstance(value, str) and len(value) > 10 * longest:
        raise TextTooLong
    text = tidy(saves.text(value, 10 * longest))  # Tidying may shorten or lengthen it.
    if len(text) > longest:
        raise TextTooLong
    return text
