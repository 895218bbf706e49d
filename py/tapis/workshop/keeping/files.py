"""Work as a Python file: one to hand in, or an assignment that has no code in it yet."""

import re
import tokenize  # noqa: F401  `decode_source` imports it late, when no bundle would hold it.
from importlib.util import decode_source
from zlib import crc32

from tapis import packing, saves
from tapis.names import tidy_name
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.workshop.assignments import OWN_STEP
from tapis.workshop.keeping.invisible_characters import cleaned
from tapis.workshop.keeping.work import VERSION, Work, read_hand_in, write_hand_in
from tapis.workshop.program import read_game
from tapis.workshop.steps import (
    STEPS,
    defined_functions,
    essence,
    longest_code,
)

LARGEST_FILE = 2**20

TOO_LONG = Text(
    "Le code d'une étape est limité à {n:caractère|caractères}.",
    "A step's code is limited to {n:character|characters}.",
)
TOO_LARGE = Text("Un fichier est limité à 1 Mo.", "A file is limited to 1 MB.")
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
DAMAGED = Text(
    "Dans ce fichier, la ligne « # Tapis Vert data », qui décrit le devoir, est abîmée.",
    "In this file, the “# Tapis Vert data” line, which describes the assignment, is damaged.",
)

_DATA = "# Tapis Vert data:"
_HEADER = r"(?m)^# Tapis Vert workshop, format (\d{1,9})[ \t]*$"
_LABELS = "Nom / name|Devoir / assignment|Indices / hints|Solutions|Tapis Vert data"
_FIELD = rf"(?m)^# ({_LABELS}):(.*)$"
_SECTION = rf"(?m)^# ?%% *({'|'.join(STEPS)}|{OWN_STEP})[ \t]*(?:\n|\Z)"


def write_file(work: Work) -> str:
    """A `# %% STEP` line stands above each step's code. The data line has all that is not code."""
    told = {
        "Devoir / assignment": tidy_name(work.assignment.title, 200) if work.assignment else "",
        "Indices / hints": ", ".join(f"{id} {shown}" for id, shown in work.hints.items()),
        "Solutions": ", ".join(sorted(work.solutions)),
    }
    header = [f"# Tapis Vert workshop, format {VERSION}", f"# Nom / name: {work.name}".rstrip()]
    header += [f"# {label}: {value}" for label, value in told.items() if value]
    data = saves.dump(VERSION, write_hand_in(work) | {"name": "", "code": {}, "seal": _seal(work)})
    header.append(f"{_DATA} {packing.pack(data)}")
    ids = dict.fromkeys([*work.steps, *work.code])
    sections = [f"# %% {id}\n{work.code[id].rstrip()}" for id in ids if id in work.code]
    return "\n\n\n".join(["\n".join(header), *sections]) + "\n"


def file_text(content: bytes) -> str:
    """A file's text, read as Python itself would read it."""
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    try:
        text = decode_source(content)
    except (SyntaxError, ValueError, LookupError) as error:
        is_binary = b"\0\0\0\0" in content or content.startswith((b"PK", b"%PDF"))
        raise Refusal(NOT_PYTHON if is_binary else NOT_UTF8) from error
    if "\0" in text:
        raise Refusal(NOT_UTF8)
    if not text.strip():
        raise Refusal(EMPTY)
    return text


def read_file(text: str, step: str | None = None) -> Work:
    """A file with no section goes to `step`, or else to each step that it has a function for.

    >>> [*read_file("def total(main): ...\\ndef valeur(numero): ...").code]
    ['blackjack-value', 'blackjack-total']
    """
    top, *rest = re.split(_SECTION, text)
    if (header := re.search(_HEADER, top)) and int(header[1]) > VERSION:
        raise Refusal(NEWER)
    fields = dict(re.findall(_FIELD, top))
    name = tidy_name(fields.get("Nom / name", ""))
    work, seal = _read_data(fields, name)
    # Imports and helpers that were added above the first section are meant for them all.
    shared = re.sub(_FIELD, "", re.sub(_HEADER, "", top)).strip("\n")
    shared = shared + "\n\n" if re.sub(r"#.*", "", shared).strip() else ""
    if rest:
        for id, section in zip(rest[::2], rest[1::2], strict=True):
            work.code[id] = work.code.get(id, shared) + section.rstrip() + "\n"
    elif not (step or "").endswith("-free") and (game := read_game(text)) is not None:
        work.code = game
    elif shared or not header:
        defined = {*defined_functions(cleaned(text))}
        ids = [step] if step else [id for id, s in work.steps.items() if defined & {*s.functions}]
        work.code = dict.fromkeys(ids, text)
    work.code = {id: fitted(id, code) for id, code in work.code.items()}
    if work.id and seal not in (None, _seal(work)):  # Changed elsewhere, by who knows whom.
        work.id = work.player = f"{crc32(f'{work.id}{_seal(work)}'.encode()):x}"
    return work


def _seal(work: Work) -> int:
    written = sorted((id, essence(code)) for id, code in work.code.items())
    return crc32(ascii((work.name, written)).encode())


def fitted(step_id: str, code: str) -> str:
    """Code that arrives from outside, cleaned. If it is too long, it is refused."""
    longest, code = longest_code(step_id), cleaned(code)
    if len(code.rstrip("\n")) > longest:
        raise Refusal(TOO_LONG.filled(n=longest))
    return code[:longest]


def _read_data(fields: dict[str, str], name: str) -> tuple[Work, object]:
    """Only an assignment cannot do without its data line."""
    try:
        packed = fields.get("Tapis Vert data", "")
        data = saves.parse(packing.unpack(packed, "", LARGEST_FILE), VERSION)
        return read_hand_in(data | {"name": name}), data.get("seal")
    except ValueError as error:
        if "Devoir / assignment" in fields:
            raise Refusal(DAMAGED) from error
        return Work(name), None


def file_name(*words: str) -> str:
    return "-".join(re.findall(r"\w+", " ".join(words))) + ".py"
