"""Work in the fragment of a link: to hand in, to give out as an assignment, or to be played."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tapis import packing, saves
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.workshop.assignments import Assignment, read_assignment, write_assignment
from tapis.workshop.keeping.files import LARGEST_FILE, NEWER, fitted
from tapis.workshop.keeping.work import VERSION, Work, read_hand_in, write_hand_in

WORK, ASSIGNMENT, GAME = KINDS = "#work=", "#assignment=", "#game="

BAD_LINK = Text(
    "Ce lien est coupé ou abîmé. Demandez qu'on vous le renvoie, ou le fichier .py.",
    "This link is cut short or damaged. Ask for it again, or for the .py file.",
)

_FOLD = r"(?:=?\r?\n[ >]*)?"  # Where an e-mail has broken a line, and perhaps quoted the next.
_START = f"({'|'.join(_FOLD.join(kind) for kind in (WORK, ASSIGNMENT))})(?:3D)?"


def write_fragment(work: Work, kind: str = WORK) -> str:
    data = {key: value for key, value in write_hand_in(work).items() if value}
    return kind + packing.pack(saves.dump(VERSION, {"name": "", "code": {}} | data))


@lru_cache(4)
def assignment_fragment(assignment: Assignment) -> str:
    return ASSIGNMENT + packing.pack(saves.dump(VERSION, write_assignment(assignment)))


def read_fragment(fragment: str) -> Work:
    """An assignment is work with no code yet.

    >>> read_fragment(write_fragment(Work("Léa", {"memory-deck": "pass"}))).code
    {'memory-deck': 'pass'}
    """
    kind = next((kind for kind in KINDS if fragment.startswith(kind)), WORK)
    try:
        data = saves.parse(packing.unpack(fragment, kind, 2 * LARGEST_FILE), VERSION)
        work = Work(assignment=read_assignment(data)) if kind == ASSIGNMENT else read_hand_in(data)
        saves.require(kind != GAME or [id[-5:] for id in work.code] == ["-free"], "one game")
    except saves.Newer as error:
        raise Refusal(NEWER) from error
    except ValueError as error:
        raise Refusal(BAD_LINK) from error
    work.code = {id: fitted(id, code) for id, code in work.code.items()}
    return work


def work_in(fragment: str) -> Work:
    """What a page's address holds, which may be nothing."""
    return read_fragment(fragment) if fragment.startswith(KINDS) else Work()


def fragments_in(text: str) -> Iterator[tuple[str, str]]:
    r"""Each link's fragment, with the words before it on its line. Its data says where it ends.

    >>> [*fragments_in("Léa : https://a.example/#wo\n> rk=eJ\n> yz")]
    [('Léa', '#work=eJ\n> yz')]
    """
    pieces = re.split(_START, text)
    for before, start, rest in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        words = before[-500:].rpartition("http")[0].rpartition("\n")[2]
        words = re.sub(r"^[\w-]{30,}", "", words).strip(' \t:;,<>("-')
        yield words, (WORK if "w" in start else ASSIGNMENT) + rest
