"""A pupil's work, and its three forms: the save, the `.py` file and the link."""

import re
import tokenize  # noqa: F401  `decode_source` imports it late, when no bundle would hold it.
from dataclasses import dataclass, field
from importlib.util import decode_source

from tapis import packing, saves
from tapis.texts import Text
from tapis.workshop.steps import LONGEST_CODE, STEPS, defined_functions

VERSION = 1
LONGEST_NAME = 60
LARGEST_FILE = 2**20
FRAGMENT = "#work="

TOO_LONG = Text(
    "Le code d'une étape est limité à {n:caractère|caractères}.",
    "A step's code is limited to {n:character|characters}.",
).filled(n=LONGEST_CODE)
NOT_PYTHON = Text(
    "Ce n'est pas un fichier Python. S'il s'agit d'une archive, décompressez-la d'abord.",
    "This is not a Python file. If it is an archive, unpack it first.",
)
NOT_UTF8 = Text(
    "Ce fichier n'est pas du texte en UTF-8 : enregistrez-le à nouveau avec ce codage.",
    "This file is not UTF-8 text: save it again with that encoding.",
)
EMPTY = Text("Ce fichier est vide.", "This file is empty.")
NEWER = Text(
    "Ce travail vient d'une version plus récente de l'atelier : rechargez la page.",
    "This work comes from a newer version of the workshop: reload the page.",
)
BAD_LINK = Text(
    "Ce lien est coupé ou abîmé. Demandez qu'on vous le renvoie, ou le fichier .py.",
    "This link is cut short or damaged. Ask for it again, or for the .py file.",
)

_HEADER = re.compile(r"^# Tapis Vert workshop, format (\d{1,9})[ \t]*$", re.MULTILINE)
_NAME = re.compile(r"^# Nom / name:(.*)$", re.MULTILINE)
_SECTION = re.compile(rf"^# ?%% *({'|'.join(STEPS)})[ \t]*(?:\n|\Z)", re.MULTILINE)


class Refused(Exception):
    """A file, a link or a code that cannot be taken, and why."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


@dataclass
class Work:
    name: str = ""
    code: dict[str, str] = field(default_factory=dict)  # By step. An untouched step has none.
    step: str = next(iter(STEPS))  # The last one opened.
    passed: set[str] = field(default_factory=set)  # With the code as it now is.
    tried: set[str] = field(default_factory=set)
    hints: dict[str, int] = field(default_factory=dict)  # How many have been shown.
    replaced: dict[str, str] = field(default_factory=dict)  # By the last reset or file.

    def written(self) -> dict[str, str]:
        """The code of the steps that the pupil has worked on, in the courses' order."""
        return {id: self.code[id] for id, s in STEPS.items() if s.is_attempt(self.code.get(id, ""))}


def write_save(work: Work) -> saves.Data:
    return vars(work) | {"passed": sorted(work.passed), "tried": sorted(work.tried)}


def read_save(data: saves.Data) -> Work:
    passed, tried = ({*map(_step, saves.items(data.get(key)))} for key in ("passed", "tried"))
    hints = {_step(id): saves.integer(n, 0, 9) for id, n in saves.record(data.get("hints")).items()}
    name, step = saves.text(data.get("name"), LONGEST_NAME), _step(data.get("step"))
    code, replaced = _codes(data.get("code")), _codes(data.get("replaced"))
    return Work(name, code, step, passed, tried, hints, replaced)


def _step(value: object) -> str:
    return saves.one_of(value, STEPS)


def _codes(value: object) -> dict[str, str]:
    return {_step(id): saves.text(code, LONGEST_CODE) for id, code in saves.record(value).items()}


def tidy_name(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().split())[:LONGEST_NAME]


def write_file(work: Work) -> str:
    """One Python file, with a `# %% STEP` line above each step's code."""
    header = f"# Tapis Vert workshop, format {VERSION}\n# Nom / name: {work.name}".rstrip()
    sections = [f"# %% {id}\n{work.code[id].rstrip()}" for id in STEPS if id in work.code]
    return "\n\n\n".join([header, *sections]) + "\n"


def file_text(content: bytes) -> str:
    """A file's text, read as Python itself would read it."""
    if len(content) > LARGEST_FILE:
        raise Refused(TOO_LONG)
    try:
        text = decode_source(content)
    except (SyntaxError, ValueError, LookupError) as error:
        is_binary = b"\0\0\0\0" in content or content.startswith((b"PK", b"%PDF"))
        raise Refused(NOT_PYTHON if is_binary else NOT_UTF8) from error
    if "\0" in text:
        raise Refused(NOT_UTF8)
    if not text.strip():
        raise Refused(EMPTY)
    return text


def read_file(text: str, step: str | None = None) -> Work:
    """A file with no section goes to `step`, or else to each step that it has a function for.

    >>> [*read_file("def total(main): ...\\ndef valeur(numero): ...").code]
    ['blackjack-value', 'blackjack-total']
    """
    top, *rest = _SECTION.split(text)
    if (header := _HEADER.search(top)) and int(header[1]) > VERSION:
        raise Refused(NEWER)
    if rest:
        # Imports and helpers that were added above the first section are meant for them all.
        shared = _NAME.sub("", _HEADER.sub("", top)).strip("\n")
        shared = shared + "\n\n" if re.sub(r"#.*", "", shared).strip() else ""
        code: dict[str, str] = {}
        for id, section in zip(rest[::2], rest[1::2], strict=True):
            code[id] = code.get(id, shared) + section.rstrip() + "\n"
    else:
        defined = {*defined_functions(text)}
        ids = [step] if step else [id for id, s in STEPS.items() if defined & {*s.functions}]
        code = dict.fromkeys(ids, text)
    if any(len(each.rstrip("\n")) > LONGEST_CODE for each in code.values()):
        raise Refused(TOO_LONG)
    name = _NAME.search(top)
    code = {id: each[:LONGEST_CODE] for id, each in code.items()}
    return Work(tidy_name(name[1]) if name else "", code)


def write_fragment(work: Work) -> str:
    return FRAGMENT + packing.pack(saves.dump(VERSION, {"name": work.name, "code": work.code}))


def read_fragment(fragment: str) -> Work:
    """
    >>> read_fragment(write_fragment(Work("Léa", {"memory-deck": "pass"}))).code
    {'memory-deck': 'pass'}
    """
    try:
        data = saves.parse(packing.unpack(fragment, FRAGMENT, 2 * LARGEST_FILE), VERSION)
        return Work(tidy_name(saves.text(data.get("name"))), _codes(data.get("code")))
    except saves.Newer as error:
        raise Refused(NEWER) from error
    except ValueError as error:
        raise Refused(BAD_LINK) from error
