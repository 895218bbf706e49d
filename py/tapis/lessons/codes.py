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

VERSION = 2
LONGEST_NAME = 30
MOST_MISSED = 30
# The list's tag, the attempt, the activity, the pairs played, the mistakes, and how many bytes of
# name and tags of pairs follow. Two bytes of checksum end a code.
_HEAD = struct.Struct(">IHBHHBB")
# Version 2 has a longer attempt, then the mark and how many letters of an assignment's id follow.
_HEAD_2 = struct.Struct(">IIBHHBBHHB")
# A code says how long it is, so it may run into the next word. An e-mail may fold and quote it.
_CODE = (
    r"(?ai)TV(\d)-(?=[A-Z2-7]{12}|[A-Z2-7]*\r?\n[> ]*[A-Z2-7]{12})((?:(?!TV\d-)[A-Z2-7\s>]){,600})"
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
    version: int = 1  # The fields below came with version 2.
    right: int = 0
    asked: int = 0
    assignment: str = ""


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
    return result._replace(version=VERSION, right=right, asked=pairs)


def result_of_game(game: Game, words: Words) -> Result:
    """`words` is the whole deck, of which the game may hold a sample."""
    activity = Activity.HELPED_GAME if game.helped else Activity.GAME
    result = result_of(words, activity, game.pairs, confusions(game), f"{game.seed}{game.turned}")
    return result._replace(mistakes=min(len(wrong_moves(game)), 0xFFFF))


def write_code(result: Result) -> str:
    """Capitals and digits only: no messaging app takes a part of it for punctuation.

    >>> write_code(Result(7, 1, Activity.LESSON, 30, 0, (), "Léa"))
    'TV1-AAAAABYAAEAAAHQAAACAATGDVFQVKFI'
    """
    name = tidy(result.name)[:LONGEST_NAME].encode(errors="replace")
    head, id = (*result[:5], len(name), len(result.missed)), result.assignment.encode()
    if result.version == 1:
        body = _HEAD.pack(*head) + name
    else:
        body = _HEAD_2.pack(*head, result.right, result.asked, len(id)) + id + name
    body += struct.pack(f">{len(result.missed)}I", *result.missed)
    return f"TV{result.version}-" + b32encode(body + _checksum(body)).decode().rstrip("=")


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
        except (ValueError, struct.error):
            damaged += 1
    return Found(list(results), damaged, newer)


def _read(letters: str, version: int) -> Result:
    data = b32decode(letters + "A" * (-len(letters) % 8))
    head = _HEAD_2 if version > 1 else _HEAD
    list_tag, attempt, activity, pairs, mistakes, name_size, count, *more = head.unpack_from(data)
    right, asked, id_size = more or (0, 0, 0)
    name_at = head.size + id_size
    tags_at = name_at + name_size
    end = tags_at + 4 * count
    id = data[head.size : name_at].decode()
    if data[end : end + 2] != _checksum(data[:end]):
        raise ValueError("wrong checksum")
    if not version or right > asked or not re.fullmatch("[A-Za-z0-9]{,10}", id):
        raise ValueError("not a result")
    name = tidy(data[name_at:tags_at].decode())[:LONGEST_NAME]
    missed = struct.unpack_from(f">{count}I", data, tags_at)
    return Result(
        list_tag,
        attempt,
        Activity(activity),
        pairs,
        mistakes,
        missed,
        name,
        version,
        right,
        asked,
        id,
    )


def _checksum(body: bytes) -> bytes:
    return crc32(body).to_bytes(4)[2:]
