"""Every way to give an answer of a list. `separators` says which of its marks mean "or"."""

import re
from itertools import islice, product

from tapis.lessons import slashes, small_words
from tapis.lessons.brackets import (
    BRACKET,
    is_formula,
    shortened,
    unadorned,
    unbracketed,
    without_note,
)
from tapis.lessons.small_words import ANY_ARTICLE, DECLENSIONS, GRAMMAR, inflected

SEPARATORS = ";,/"
MOST_READINGS = 64
_MARKS = {";": "[;；؛]", ",": r"(?<!\d)[,，、،]|[,，、،](?!\d)", "/": r"(?<![\d ]) ?[/／]"}
_SHORT_WORDS = {"a", "i", "à", "y", "o"}


def readings(answer: str, choices: str = SEPARATORS) -> list[str]:
    """As it is written, then the others. A separator that is not in `choices` parts what is due.

    >>> readings("(to) run ; jog")
    ['(to) run ; jog', 'run', 'to run', 'jog']
    >>> readings("be, was/were, been", choices="/")[1:]
    ['be, was, been', 'be, were, been']
    """
    return [*dict.fromkeys([answer, *_read(answer, choices)])][:MOST_READINGS]


def pieces_of(answer: str, separator: str) -> list[str]:
    """Not at the comma of a sentence, before a note, nor at the slash of a unit or a fraction."""
    if not re.search(_MARKS[separator], answer) or (separator != ";" and is_formula(answer)):
        return [answer]
    if "=" in re.sub(BRACKET, "", answer) and is_formula(answer):  # Each equation is due.
        return [answer]
    outside = re.sub(rf"{BRACKET}|(?<= )/[^/ ][^/]*/$", lambda note: "_" * len(note[0]), answer)
    cuts = [found.span() for found in re.finditer(_MARKS[separator], outside)]
    if separator == "/":
        cuts = [cut for cut in cuts if not _is_quotient(outside[: cut[0]], outside[cut[0] :])]
    edges = [0, *(edge for cut in cuts for edge in cut), len(answer)]
    pieces = [answer[a:b].strip() for a, b in zip(edges[::2], edges[1::2], strict=True)]
    pieces = [piece for piece in pieces if piece] or [answer]
    if separator == ",":
        if _is_sentence(answer, pieces):
            return [answer]
        return _with_their_notes(pieces)
    return pieces


def _read(answer: str, choices: str) -> list[str]:
    """A semicolon parts most widely. Then what is due, as in "be, was/were, been"."""
    for separator in (";", *sorted(",/", key=lambda each: each in choices)):
        if len(pieces := pieces_of(answer, separator)) > 1:
            if separator not in choices:
                joiner = ", " if separator == "," else f" {separator} "
                ways = product(*(_part(piece, choices) for piece in pieces))
                return [joiner.join(way) for way in islice(ways, MOST_READINGS)]
            if separator == "/":
                return _either(answer, pieces)
            pieces = [piece for piece in pieces if not _is_plural(piece, pieces[0])]
            return [each for piece in pieces for each in _read(piece, choices)]
    return _plain(answer)


def _part(piece: str, choices: str) -> list[str]:
    """One choice is enough in it, and all of them are right too."""
    has_choices = any(len(pieces_of(piece, separator)) > 1 for separator in choices)
    return [*_read(piece, choices), *[piece] * has_choices]


def _either(answer: str, pieces: list[str]) -> list[str]:
    bare = (re.sub(BRACKET, lambda found: found[0].replace(" ", "\0"), each) for each in pieces)
    chosen = slashes.chosen([*bare], is_spaced=" /" in answer or "/ " in answer)
    return [each for choice in chosen for each in _plain(choice.replace("\0", " "))]


def _plain(answer: str) -> list[str]:
    if is_formula(unadorned(answer)):
        return [answer, re.sub(r"(?<=[1-9]),(?=000\b)|(?<=\d\d),(?=000\b)", "", answer)]
    word, *notes = (piece.strip() for piece in re.split(r",(?![^(\[]*[)\]])", answer))
    if not (notes and all(_is_note(note, word) for note in notes)):
        word, notes = answer, []
    found = [each for way in unbracketed(unadorned(without_note(word))) for each in shortened(way)]
    for note in notes[:1]:
        if note in ANY_ARTICLE - DECLENSIONS:  # As in "Hund, der".
            return [f"{note} {each}" for each in found]
        if word.islower() and len(notes) == 1:  # A German plural is another word.
            found += filter(None, [inflected(found[0], note.lstrip("-"))])
    return found


def _with_their_notes(pieces: list[str]) -> list[str]:
    joined = pieces[:1]
    for piece in pieces[1:]:
        if _is_note(piece, joined[-1].partition(",")[0]):
            joined[-1] += f", {piece}"
        else:
            joined.append(piece)
    return joined


def _is_plural(piece: str, word: str) -> bool:
    """As in "das Haus, die Häuser"."""
    noun, other = (text.translate(str.maketrans("ÄÖÜäöü", "AOUaou")) for text in (word, piece))
    found = re.fullmatch(r"(?:der|die|das) ([A-Z]\w+)", noun)
    return bool(found and piece != word and re.fullmatch(f"(die )?{found[1]}(e|e?n|er|s)?", other))


def _is_note(piece: str, word: str) -> bool:
    """As in "der Hund, -e" and "rosa, ae, f."."""
    if re.match(r'[-–¨"~=]+[\w¨-]*$|pl\.|[äöü]-|[ÄÖÜäöü]$', piece):
        return True
    is_small = (
        word.lower() in small_words.DETERMINERS | small_words.PRONOUNS | small_words.PREPOSITIONS
    )
    if is_small or len(word) < 4:
        return False
    return (
        piece.rstrip(".") in GRAMMAR | DECLENSIONS
        or piece in ("der", "die", "das") * word[0].isupper()
    )


def _is_sentence(answer: str, pieces: list[str]) -> bool:
    first, *others = (piece.replace("’", "'") for piece in pieces)
    if not others or first[-1] in ".!?":
        return False
    start, last = first.lower().strip("¡¿"), others[-1].lower().strip(" .!?")
    is_phrase = first[0].isupper() or " " in first.removeprefix("to ")
    if re.fullmatch(small_words.CLOSINGS, last) and (is_phrase or start in small_words.GREETINGS):
        return True
    if last in small_words.THANKS and " " in first and last[:5] not in start:
        return True
    if start in small_words.OPENINGS and last not in small_words.OPENINGS:
        return True
    if re.fullmatch(r"\d{4}", last) and re.search(r"\d", first):  # A date.
        return True
    if answer[0].islower() and start[:2] == last[:2]:  # As in "what, which?".
        return False
    has_capital = not first.lstrip("¡¿")[:1].islower()
    is_abbreviated = last.rpartition(" ")[2] in GRAMMAR | small_words.STAND_INS.keys()
    if answer[-1] in "!?？！。؟" or (answer[-1] == "." and has_capital and not is_abbreviated):
        return True
    start = first.split()[0].lower()
    is_parallel = start in ANY_ARTICLE - {"i", "il"} | {"to"} or last.startswith(start + " ")
    is_long = len(answer.split()) >= 2 * len(pieces) + 1
    return first[0].isupper() and others[0][0].islower() and is_long and not is_parallel


def _is_quotient(before: str, after: str) -> bool:
    """As in "km/h" and "x/2"."""
    if not (found := re.match(r"[/／]([\w'’]+)", after)) or not (
        left := re.search(r"[\w'’]+$", before)
    ):
        return False
    one, other = left[0].lower(), found[1].lower()
    if (
        (other[0].isdigit() and len(one) < 3)
        or one in small_words.UNITS
        or (one, other) in (("and", "or"), ("et", "ou"))
    ):
        return True
    is_ending = len(one) > 2 and other in small_words.ENDINGS
    letters = {word for word in (one, other) if len(word) == 1 and "a" <= word <= "z"}
    return bool(letters - _SHORT_WORDS) and not is_ending
