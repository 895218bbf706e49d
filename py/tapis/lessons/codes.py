"""A pupil's result as a short code, which can be found again amid any text."""

import re
import struct
from base64 import b32decode, b32encode
from collections import Counter
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

from tapis.decks.deck import tidy
from tapis.lessons.confusions import confusions, wrong_moves
from tapis.lessons.words import Words
from tapis.memory.game import Game
from tapis.names import tidy_name
from tapis.player import LONGEST_NAME, Player

VERSION = 3
MOST_MISSED = 200
LARGEST = 1700  # Bytes. With a site's address before it, the code then still fits a QR code.
# The list's tag, the attempt, the activity, the pairs played, the mistakes, the mark, the revision,
# the player, the time, and how many tags and bytes of text follow. A checksum ends a code.
_HEAD = struct.Struct(">IIBHHHHIIQBH")
_EARLIER_HEADS = {1: struct.Struct(">IHBHHBB"), 2: struct.Struct(">IIBHHBBHHB")}
# A code says how long it is, so it may run into the next word. An e-mail may fold and quote it.
_CODE = (
    r"(?ai)TV(\d)-(?=[A-Z2-7]{12}|[A-Z2-7]*\r?\n[> ]*[A-Z2-7]{12})((?:(?!TV\d-)[A-Z2-7\s>]){,4000})"
)


class Activity(IntEnum):
    LESSON = 0
    GAME = 1
    HELPED_GAME = 2  # Its hidden cards had been shown.


class Result(NamedTuple):
    list_tag: int
    attempt: int  # Tells apart two pupils with one name and one score.
    activity: Activity
    pairs: int
    mistakes: int
    missed: tuple[int, ...]  # Tags of pairs, the worst first.
    name: str = ""
    right: int = 0
    asked: int = 0
    assignment: str = ""
    revision: int = 0
    player: int = 0  # A CRC-32 of the id of whoever signed it.
    time: int = 0  # When, in milliseconds since 1970: the latest name is the right one.
    typed: tuple[str, ...] = ()  # For the first of the `missed`.
    version: int = VERSION

    def signed(self, player: Player, seconds: float) -> "Result":
        id = crc32(player.id.encode()) if player.name else 0
        return self._replace(name=player.name, player=id, time=int(1000 * seconds))


class Found(NamedTuple):
    results: list[Result]
    damaged: int = 0
    newer: int = 0


def result_of(
    words: Words, activity: Activity, pairs: int, mistakes: Counter[int], attempt: str
) -> Result:
    """Marked by the pairs that were never confused."""
    missed = tuple(tag for tag, _ in mistakes.most_common(MOST_MISSED))
    total, right = min(mistakes.total(), 0xFFFF), max(0, pairs - len(mistakes))
    result = Result(words.tag, crc32(attempt.encode()), activity, pairs, total, missed)
    return result._replace(right=right, asked=pairs)


def result_of_game(game: Game, words: Words) -> Result:
    """`words` is the whole deck, of which the game may hold a sample."""
    activity = Activity.HELPED_GAME if game.helped else Activity.GAME
    result = result_of(words, activity, game.pairs, confusions(game), f"{game.seed}{game.turned}")
    return result._replace(mistakes=min(len(wrong_moves(game)), 0xFFFF))


def write_code(result: Result) -> str:
    """Capitals and digits only: no messaging app takes a part of it for punctuation."""
    tags = struct.pack(f">{len(result.missed)}I", *result.missed)
    lines = [result.assignment, tidy_name(result.name, LONGEST_NAME), *map(tidy, result.typed)]
    text, room = "\n".join(lines).encode(errors="replace"), LARGEST - _HEAD.size - len(tags)
    if len(text) > room:  # Whole answers only.
        text = text[: room + 1].rpartition(b"\n")[0]
    figures = result.list_tag, result.attempt, result.activity, result.pairs, result.mistakes
    more = result.right, result.asked, min(result.revision, 2**32 - 1), result.player, result.time
    body = _HEAD.pack(*figures, *more, len(result.missed), len(text)) + tags + text
    return f"TV{VERSION}-" + b32encode(body + _checksum(body)).decode().rstrip("=")


def find_results(text: str) -> Found:
    """Every different result in a text, and how many codes could not be read."""
    results: dict[Result, None] = {}
    damaged = newer = 0
    for version, letters in dict.fromkeys(re.findall(_CODE, text)):
        try:
            if int(version) > VERSION:
                newer += 1
            else:
                results[_read(re.sub(r"[\s>]", "", letters).upper(), int(version))] = None
        except (KeyError, ValueError, struct.error):
            damaged += 1
    return Found(list(results), damaged, newer)


def _read(letters: str, version: int) -> Result:
    data = b32decode(letters + "A" * (-len(letters) % 8))
    result, end = _read_earlier(data, version) if version < VERSION else _read_current(data)
    if data[end : end + 2] != _checksum(data[:end]):
        raise ValueError("wrong checksum")
    is_sound = result.right <= result.asked and len(result.typed) <= len(result.missed)
    if not (
        is_sound and result.time < 2**53 and re.fullmatch("[A-Za-z0-9]{,10}", result.assignment)
    ):
        raise ValueError("not a result")
    return result._replace(name=tidy_name(result.name, LONGEST_NAME))


def _read_current(data: bytes) -> tuple[Result, int]:
    """With the place of its checksum."""
    tag, attempt, activity, pairs, mistakes, right, asked, *more = _HEAD.unpack_from(data)
    revision, player, time, count, size = more
    missed, start = struct.unpack_from(f">{count}I", data, _HEAD.size), _HEAD.size + 4 * count
    id, name, *typed = data[start : start + size].decode().split("\n")
    result = Result(tag, attempt, Activity(activity), pairs, mistakes, missed, name, right, asked)
    told = result._replace(assignment=id, revision=revision, player=player, time=time)
    return told._replace(typed=(*map(tidy, typed),)), start + size


def _read_earlier(data: bytes, version: int) -> tuple[Result, int]:
    """Version 1 has no mark and no assignment."""
    head = _EARLIER_HEADS[version]
    tag, attempt, activity, pairs, mistakes, name_size, count, *more = head.unpack_from(data)
    right, asked, id_size = more or (0, 0, 0)
    name_at = head.size + id_size
    tags_at = name_at + name_size
    id, name = data[head.size : name_at].decode(), data[name_at:tags_at].decode()
    missed = struct.unpack_from(f">{count}I", data, tags_at)
    result = Result(tag, attempt, Activity(activity), pairs, mistakes, missed, name, right, asked)
    return result._replace(assignment=id, version=version), tags_at + 4 * count


def _checksum(body: bytes) -> bytes:
    return crc32(body).to_bytes(4)[2:]
