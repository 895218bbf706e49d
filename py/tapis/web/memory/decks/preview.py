"""The pairs as they were read, with a note on each line that was left out or is in doubt."""

from tapis.memory.deck import LONGEST_FACE, Pair
from tapis.memory.decks.drafts import Draft
from tapis.memory.decks.lists import LEFT_OUT, UNPLAYABLE, Note, Reading, Remark
from tapis.memory.decks.problems import Refused
from tapis.texts import Text
from tapis.web.dom import Element, fill, find, mark, write, write_form
from tapis.web.events import Event, listen
from tapis.web.memory.decks.desk import Desk
from tapis.web.memory.decks.refusals import REASONS

LONGEST_QUOTE = 60
ANSWERED = (Remark.KEPT, Remark.DROPPED)

REMARKS = {
    Remark.COMMENT: Text("Écartée : un commentaire ?", "Left out: a comment?"),
    Remark.TITLE: Text("Écartée : un titre ?", "Left out: a title?"),
    Remark.HEADER: Text("Écartée : un en-tête ?", "Left out: a header?"),
    Remark.DROPPED: Text("Écartée à votre demande.", "Left out, as you asked."),
    Remark.TOO_LONG: Text(
        "Écartée : une face dépasse {n} caractères.", "Left out: a face is over {n} characters."
    ).filled(n=LONGEST_FACE),
    Remark.NO_FACE: Text("Écartée : ses deux faces sont vides.", "Left out: both faces are empty."),
    Remark.KEPT: Text("Gardée à votre demande.", "Kept, as you asked."),
    Remark.MAYBE_TITLE: Text("Gardée. Est-ce un titre ?", "Kept. Is it a title?"),
    Remark.ONE_FACE: Text("Une seule face : paire identique.", "One face: an identical pair."),
    Remark.EXTRA_CELLS: Text(
        "Plus de deux faces : le reste est ignoré.", "More than two faces: the rest is ignored."
    ),
    Remark.UNCLEAR_CUT: Text("Coupure incertaine : à vérifier.", "Unsure where to cut: check it."),
    Remark.GARBLED: Text("Des accents semblent abîmés.", "Some accents look garbled."),
    Remark.MARKERS: Text(
        "Les puces ou numéros de la liste sont retirés.",
        "The list's bullets or numbers are removed.",
    ),
}
LINE = Text("Ligne {n}", "Line {n}")
KEEP, DROP = Text("Garder", "Keep"), Text("Écarter", "Leave out")
HEADER = Text("La ligne {n} est un en-tête", "Line {n} is a header")
COLUMN = Text("Colonne {n}", "Column {n}")
AUTOMATIC = Text("{name} (auto)", "{name} (auto)")
OTHER_SEPARATOR = Text(
    "Séparateur incertain : « {used} » a été choisi, mais « {other} » conviendrait aussi.",
    "The separator is in doubt: “{used}” was chosen, but “{other}” would suit too.",
)
DOUBTS = Text("{n:point|points} à vérifier.", "{n:thing|things} to check.")
COUNT = Text("{n:paire|paires}", "{n:pair|pairs}")
SAMPLE = Text(
    "{n:paire|paires}, dont {dealt} tirées à chaque partie",
    "{n:pair|pairs}; each game deals {dealt}",
)


class Preview:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._rows: list[tuple[object, ...]] = []  # As drawn: a key press seldom changes many.
        self._notes: list[Note] = []
        self._first = ""  # The text of the line that may be a header.
        self._language = ""
        listen(find("#deck-notes"), "click", self._answer)
        listen(find("#deck-reading"), "change", self._choose)

    def draw(self, dealt: int) -> None:
        draft = self._desk.draft
        try:
            reading, count = draft.reading(), len(draft.deck().pairs)
            summary = (SAMPLE if count > dealt else COUNT)(n=count, dealt=dealt)
        except Refused as refused:
            reading, summary = Draft().reading(), REASONS[refused.problem]()
        write(find("#deck-count"), summary)
        doubts = sum(note.remark not in ANSWERED for note in reading.notes)
        doubts += len(reading.separators) > 1 or bool(reading.width and not draft.choices.columns)
        write(find("#deck-doubts"), DOUBTS(n=doubts) if doubts else "")
        self._draw_rows(reading, draft.pictures)
        self._draw_notes(reading.notes)
        self._draw_choices(reading)

    def _draw_rows(self, reading: Reading, pictures: tuple[Pair, ...]) -> None:
        doubts = {note.row.line for note in reading.notes if note.remark not in ANSWERED}
        pairs = [*reading.pairs.items(), *((None, pair) for pair in pictures)]
        rows = [(one.text, other.text, line or "", line in doubts) for line, (one, other) in pairs]
        elements = fill(find("#deck-preview tbody"), "deck-row", len(rows))
        for index, (element, row) in enumerate(zip(elements, rows, strict=True)):
            if self._rows[index : index + 1] != [row]:
                for cell, text in zip(element.children, row, strict=False):
                    write(cell, text)
                mark(element, "data-doubt", row[-1])
        self._rows = list(rows)
        mark(find("#deck-table"), "hidden", not rows)

    def _draw_notes(self, notes: list[Note]) -> None:
        drawn = self._notes if self._language == Text.language else []
        items = fill(find("#deck-notes"), "deck-note", len(notes))
        for index, (item, note) in enumerate(zip(items, notes, strict=True)):
            if drawn[index : index + 1] != [note]:
                _draw_note(item, index, note)
        self._notes, self._language = notes, Text.language
        mark(find("#deck-notes"), "hidden", not notes)

    def _draw_choices(self, reading: Reading) -> None:
        form, draft = find("#deck-reading"), self._desk.draft
        mark(form, "hidden", not draft.text.strip())
        used, *others = (find(f"[value={name}]", form).textContent for name in reading.separators)
        write(find("option", form), AUTOMATIC(name=used))
        write(find("#deck-doubt"), OTHER_SEPARATOR(used=used, other=others[0]) if others else "")
        mark(find("#deck-columns"), "hidden", not reading.width)
        for name in ("left", "right"):
            options = fill(find(f"[name={name}]", form), "deck-option", reading.width)
            for column, option in enumerate(options):
                option.value = column
                write(option, COLUMN(n=column + 1))
        first = reading.first
        self._first = first.source if first else ""
        mark(find(".switch", form), "hidden", first is None)
        write(find(".switch span", form), HEADER(n=first.line if first else 1))
        left_out = [note.row for note in reading.notes if note.remark in LEFT_OUT]
        left, right = reading.columns
        separator = draft.choices.separator or ""
        write_form(
            form,
            {"separator": separator, "left": left, "right": right, "header": first in left_out},
        )

    def _choose(self, event: Event) -> None:
        field, draft = event.target, self._desk.draft
        if field.name == "separator":
            choices = draft.choices._replace(separator=field.value or None)
        elif field.name == "header":
            choices = draft.choices.deciding(self._first, keep=not field.checked)
        else:
            left, right = (int(find(f"#deck-columns [name={n}]").value) for n in ("left", "right"))
            choices = draft.choices._replace(columns=(left, right))
        self._desk.change(draft._replace(choices=choices))

    def _answer(self, event: Event) -> None:
        if button := event.target.closest("button"):
            row, remark = self._notes[int(button.closest("li").dataset.index)]
            draft = self._desk.draft
            if button.name == "line":
                _select_line(draft.text, row.line)
            else:
                choices = draft.choices.deciding(row.source, keep=remark in LEFT_OUT)
                self._desk.change(draft._replace(choices=choices))


def _draw_note(item: Element, index: int, note: Note) -> None:
    row, remark = note
    line, words, answer = item.children
    quote = row.source[:LONGEST_QUOTE] + "…" * (len(row.source) > LONGEST_QUOTE)
    mark(item, "data-index", index)
    write(line, LINE(n=row.line))
    write(words.firstElementChild, quote)
    write(words.lastElementChild, REMARKS[remark]())
    write(answer, (KEEP if remark in LEFT_OUT else DROP)())
    mark(answer, "aria-label", f"{answer.textContent}, {line.textContent}")
    mark(answer, "hidden", remark in UNPLAYABLE)


def _select_line(text: str, line: int) -> None:
    lines = text.split("\n", line)[:line]
    start, end = (_length("\n".join(part)) for part in ([*lines[:-1], ""], lines))
    field = find("#deck-text")
    field.setSelectionRange(start, start)
    field.focus()  # It scrolls to a caret, and not to a selection.
    field.setSelectionRange(start, end)


def _length(text: str) -> int:
    """As JavaScript counts, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
