"""The pairs as they were read, with a note on each line that was left out or is in doubt."""

from tapis.memory.deck import LONGEST_FACE, Pair
from tapis.memory.decks.drafts import Draft
from tapis.memory.decks.lists import LEFT_OUT, UNPLAYABLE, Note, Reading, Remark
from tapis.memory.decks.problems import Refused
from tapis.texts import Text
from tapis.web.dom import find, write_form
from tapis.web.events import Event, listen
from tapis.web.memory.features.decks.open_deck import OpenDeck
from tapis.web.memory.features.decks.refusals import REASONS
from tapis.web.view import View, view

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
    def __init__(self, open_deck: OpenDeck) -> None:
        self._open = open_deck
        self._notes: list[Note] = []
        self._first = ""  # The text of the line that may be a header.
        listen(find("#deck-notes"), "click", self._answer)
        listen(find("#deck-reading"), "change", self._choose)

    def draw(self, dealt: int) -> None:
        draft = self._open.draft
        try:
            reading, count = draft.reading(), len(draft.deck().pairs)
            summary = (SAMPLE if count > dealt else COUNT)(n=count, dealt=dealt)
        except Refused as refused:
            reading, summary = Draft().reading(), REASONS[refused.problem]()
        view("#deck-count").write(summary)
        doubts = sum(note.remark not in ANSWERED for note in reading.notes)
        doubts += len(reading.separators) > 1 or bool(reading.width and not draft.choices.columns)
        view("#deck-doubts").write(DOUBTS(n=doubts) if doubts else "")
        self._draw_rows(reading, draft.pictures)
        self._draw_notes(reading.notes)
        self._draw_choices(reading)

    def _draw_rows(self, reading: Reading, pictures: tuple[Pair, ...]) -> None:
        doubts = {note.row.line for note in reading.notes if note.remark not in ANSWERED}
        pairs = [*reading.pairs.items(), *((None, pair) for pair in pictures)]
        rows = [(one.text, other.text, line or "", line in doubts) for line, (one, other) in pairs]
        elements = view("#deck-preview tbody").fill("deck-row", len(rows))
        for element, (*texts, doubt) in zip(elements, rows, strict=True):
            for column, text in enumerate(texts, start=1):
                element.part(f":nth-child({column})").write(text)
            element.mark("data-doubt", doubt)
        view("#deck-table").mark("hidden", not rows)

    def _draw_notes(self, notes: list[Note]) -> None:
        self._notes = notes
        for index, item in enumerate(view("#deck-notes").fill("deck-note", len(notes))):
            _draw_note(item, index, notes[index])
        view("#deck-notes").mark("hidden", not notes)

    def _draw_choices(self, reading: Reading) -> None:
        form, draft = view("#deck-reading"), self._open.draft
        form.mark("hidden", not draft.text.strip())
        used, *others = (
            form.part(f"[value={name}]").element.textContent for name in reading.separators
        )
        form.part("option").write(AUTOMATIC(name=used))
        view("#deck-doubt").write(OTHER_SEPARATOR(used=used, other=others[0]) if others else "")
        view("#deck-columns").mark("hidden", not reading.width)
        for name in ("left", "right"):
            options = form.part(f"[name={name}]").fill("deck-option", reading.width)
            for column, option in enumerate(options):
                option.mark("value", column)
                option.write(COLUMN(n=column + 1))
        first = reading.first
        self._first = first.source if first else ""
        form.part(".switch").mark("hidden", first is None)
        form.part(".switch span").write(HEADER(n=first.line if first else 1))
        left_out = [note.row for note in reading.notes if note.remark in LEFT_OUT]
        left, right = reading.columns
        separator = draft.choices.separator or ""
        write_form(
            form.element,
            {"separator": separator, "left": left, "right": right, "header": first in left_out},
        )

    def _choose(self, event: Event) -> None:
        field, draft = event.target, self._open.draft
        if field.name == "separator":
            choices = draft.choices._replace(separator=field.value or None)
        elif field.name == "header":
            choices = draft.choices.deciding(self._first, keep=not field.checked)
        else:
            left, right = (int(find(f"#deck-columns [name={n}]").value) for n in ("left", "right"))
            choices = draft.choices._replace(columns=(left, right))
        self._open.change(draft._replace(choices=choices))

    def _answer(self, event: Event) -> None:
        if button := event.target.closest("button"):
            row, remark = self._notes[int(button.closest("li").dataset.index)]
            draft = self._open.draft
            if button.name == "line":
                _select_line(draft.text, row.line)
            else:
                choices = draft.choices.deciding(row.source, keep=remark in LEFT_OUT)
                self._open.change(draft._replace(choices=choices))


def _draw_note(item: View, index: int, note: Note) -> None:
    row, remark = note
    answer, line = item.part("[name=answer]"), LINE(n=row.line)
    verb = (KEEP if remark in LEFT_OUT else DROP)()
    quote = row.source[:LONGEST_QUOTE] + "…" * (len(row.source) > LONGEST_QUOTE)
    item.mark("data-index", index)
    item.part("[name=line]").write(line)
    item.part("bdi").write(quote)
    item.part("small").write(REMARKS[remark]())
    answer.write(verb)
    answer.mark("aria-label", f"{verb}, {line}")
    answer.mark("hidden", remark in UNPLAYABLE)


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
