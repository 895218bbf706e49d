"""The pairs as they were read, with a note on each line that was left out or is in doubt."""

from functools import partial

from tapis.decks.deck import LONGEST_FACE, Deck, Face, Pair
from tapis.decks.drafts import Draft
from tapis.decks.editing import Editing
from tapis.decks.lettering import with_soft_hyphens
from tapis.decks.lists.reader import LEFT_OUT, UNPLAYABLE, Choices, Note, Reading, Remark
from tapis.decks.lists.reading import NEXT_BLOCK
from tapis.decks.lists.rows import OTHER
from tapis.decks.lists.unusual_separators import LONGEST_SIGN
from tapis.decks.problems import REASONS, Refused
from tapis.memory.matching import clash
from tapis.texts import Text
from tapis.web.decks import picture_store
from tapis.web.decks.editor.fields import show, typed
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import find, write_form
from tapis.web.events import Event, listen
from tapis.web.view import View, view

LONGEST_QUOTE = 60
ANSWERED = (Remark.KEPT, Remark.DROPPED)
ABOUT_LAYOUT = (
    Remark.HEADER,
    Remark.MAYBE_HEADER,
    Remark.IDENTICAL,
    Remark.UNCLEAR_CUT,
    Remark.EXTRA_CELLS,
    Remark.ONE_FACE,
)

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
    Remark.MAYBE_HEADER: Text("Gardée. Est-ce un en-tête ?", "Kept. Is it a header?"),
    Remark.IDENTICAL: Text(
        "Chaque ligne donne deux cartes identiques. Sinon, indiquez le séparateur ci-dessous.",
        "Each line makes two identical cards. If it should not, give the separator below.",
    ),
    Remark.SAME_COLUMN: Text(
        "Les deux faces viennent de la même colonne : les paires sont identiques.",
        "Both faces come from the same column: the pairs are identical.",
    ),
    Remark.UNFOLDED: Text(
        "Cette ligne contenait toutes les paires : elle a été découpée.",
        "This line held all the pairs, so it was cut up.",
    ),
    Remark.TABLES_ONLY: Text(
        "Seuls les tableaux sont lus : le texte qui les entoure est écarté.",
        "Only the tables are read: the text around them is left out.",
    ),
    Remark.BLOCKS: Text(
        "Des listes côte à côte ont été mises bout à bout.",
        "Lists that stood side by side were put end to end.",
    ),
    Remark.LABELS: Text(
        "Une colonne est écartée : des niveaux, des unités ou des thèmes ?",
        "A column is left out: levels, units or topics?",
    ),
    Remark.REPEATED: Text("Cette paire est déjà plus haut.", "This pair is already above."),
}
NO_ANSWER = (
    *UNPLAYABLE,
    Remark.SAME_COLUMN,
    Remark.UNFOLDED,
    Remark.TABLES_ONLY,
    Remark.BLOCKS,
    Remark.LABELS,
)
MAY_BE_MEANT = (Remark.IDENTICAL, Remark.REPEATED)
MEANT = Text("C'est voulu", "As meant")
CLASH = Text(
    "Certaines paires ne seront pas distribuées ensemble : sinon, « {one} » irait "
    "avec « {other} ».",
    "Some pairs will not be dealt together: otherwise “{one}” would go with “{other}”.",
)
LINE = Text("Ligne {n}", "Line {n}")
KEEP, DROP = Text("Garder", "Keep"), Text("Écarter", "Leave out")
HEADER = Text("La ligne {n} est un en-tête", "Line {n} is a header")
COLUMN = Text("Colonne {n}", "Column {n}")
AUTOMATIC = Text("{name} (auto)", "{name} (auto)")
DETECTED = Text("automatique", "automatic")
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
    def __init__(self, editing: Editing) -> None:
        self._editing, self._were_needed = editing, False
        self._rows = SlowList("#deck-preview tbody", "deck-row", 100)
        self._media_rows = SlowList("#deck-preview tbody + tbody", "deck-media-row", 25)
        self._note_items = SlowList("#deck-notes", "deck-note", 30)
        listen(find("#deck-notes"), "click", self._answer)
        listen(find("#deck-reading"), "change", self._choose)
        listen(find("#deck-reading [name=sign]"), "input", self._type_sign)

    def draw(self, dealt: int) -> None:
        self._editing.settle()
        draft = self._editing.draft
        try:
            reading, deck = draft.reading(), draft.deck()
            summary = (SAMPLE if len(deck.pairs) > dealt else COUNT)(n=len(deck.pairs), dealt=dealt)
        except Refused as refused:
            reading, deck, summary = Draft().reading(), Deck("", ()), REASONS[refused.problem]()
        view("#deck-count").write(summary)
        doubted = [note.row.line for note in reading.notes if note.remark not in ANSWERED]
        has_choice = len(reading.separators) > 1 or (reading.width and not draft.choices.columns)
        doubts = len(doubted) + bool(has_choice)
        view("#deck-doubts").write(DOUBTS(n=doubts) if doubts else "")
        wrong = clash(deck)
        view("#deck-clash").write(CLASH(one=wrong[0].text, other=wrong[1].text) if wrong else "")
        view("#deck-table").mark("hidden", not (reading.pairs or draft.pictures))
        self._rows.draw(
            [*zip(reading.pairs, deck.pairs, strict=False)], partial(_draw_row, set(doubted))
        )
        self._media_rows.draw(draft.pictures, _draw_media_row)
        view("#deck-notes").mark("hidden", not reading.notes)
        self._note_items.draw(reading.notes, _draw_note)
        in_doubt = (
            len(reading.separators) > 1
            or reading.width
            or any(note.remark in ABOUT_LAYOUT for note in reading.notes)
        )
        self._draw_controls(bool(in_doubt or draft.choices.separator))
        self._draw_separator(reading)
        self._draw_columns(reading)

    def _reading(self) -> Reading:
        return self._editing.draft.reading()

    def _draw_controls(self, needed: bool) -> None:
        """They unfold for a doubt, and fold away after it unless the author is using them."""
        controls = view("#deck-reading").element
        if needed != self._were_needed and (needed or not controls.matches(":focus-within")):
            controls.open = needed
        self._were_needed = needed

    def _draw_separator(self, reading: Reading) -> None:
        form, draft = view("#deck-reading"), self._editing.draft
        form.mark("hidden", not draft.text.strip())
        used, *others = map(_separator_name, reading.separators)
        chosen = draft.choices.separator or ""
        form.part("option").write(DETECTED() if chosen else AUTOMATIC(name=used))
        view("#deck-doubt").write(OTHER_SEPARATOR(used=used, other=others[0]) if others else "")
        sign = chosen.removeprefix(OTHER) if chosen.startswith(OTHER) else ""
        form.part("[name=separator]").element.value = "" if sign else chosen
        show(form.part("[name=sign]").element, sign, LONGEST_SIGN)

    def _draw_columns(self, reading: Reading) -> None:
        form, first = view("#deck-reading"), reading.first
        view("#deck-columns").mark("hidden", not reading.width)
        for name in ("left", "right"):
            for column, option in enumerate(
                form.part(f"[name={name}]").fill("deck-option", reading.width)
            ):
                option.mark("value", column)
                start = "".join(first.cells[column : column + 1])[:20] if first else ""
                option.write(COLUMN(n=column + 1) + (f" ({start})" if start else ""))
        form.part(".switch").mark("hidden", first is None)
        form.part(".switch span").write(HEADER(n=first.line if first else 1))
        left_out = any(note.row is first and note.remark in LEFT_OUT for note in reading.notes)
        left, right = reading.columns
        write_form(form.element, {"left": left, "right": right, "header": left_out})

    def _choose(self, event: Event) -> None:
        field, choices = event.target, self._editing.draft.choices
        if field.name == "separator":
            find("#deck-reading [name=sign]").value = ""
            self._change(choices._replace(separator=field.value or None))
        elif field.name == "header" and (first := self._reading().first):
            self._change(choices.deciding(first.source, keep=not field.checked))
        elif field.name in ("left", "right"):
            left, right = (int(find(f"#deck-columns [name={n}]").value) for n in ("left", "right"))
            self._change(choices._replace(columns=(left, right)))

    def _type_sign(self, event: Event) -> None:
        sign = typed(event.target, LONGEST_SIGN)
        self._change(self._editing.draft.choices._replace(separator=OTHER + sign if sign else None))

    def _answer(self, event: Event) -> None:
        if not (button := event.target.closest("button")):
            return
        draft, index = self._editing.draft, int(button.closest("li").dataset.index)
        for row, remark in self._reading().notes[index : index + 1]:
            if button.name == "line":
                _select_line(draft.text, row.line % NEXT_BLOCK)
            else:
                keep = remark in (*LEFT_OUT, *MAY_BE_MEANT)
                self._change(draft.choices.deciding(row.source, keep))

    def _change(self, choices: Choices) -> None:
        self._editing.change(self._editing.draft.with_choices(choices))


def _separator_name(separator: str) -> str:
    if separator.startswith(OTHER):
        return separator.removeprefix(OTHER)
    return str(find(f"[name=separator] [value={separator}]").textContent)


def _shown(face: Face) -> str:
    return with_soft_hyphens(f"{face.emoji} {face.text}".lstrip())


def _draw_row(doubted: set[int], row: View, _: int, numbered: tuple[int, Pair]) -> None:
    line, (one, other) = numbered
    texts = *map(_shown, (one, other)), line % NEXT_BLOCK
    for cell, text in zip(row.fill("", 3), texts, strict=True):
        cell.write(text)
    for cell, face in zip(row.fill("", 3), (one, other), strict=False):
        if (photo := picture_store.thumbnail(face.picture)) or "style" in cell.marks:
            cell.mark("style", photo and f"--photo: url({photo})")
    row.mark("data-doubt", line in doubted)


def _draw_media_row(row: View, _: int, pair: Pair) -> None:
    for cell, face in zip(row.fill("", 3), pair, strict=False):
        picture = picture_store.thumbnail(face.picture)
        cell.mark("data-picture", bool(picture))
        cell.part("img").mark("src", picture)
        cell.part("span").write(face.text)
        cell.part("span").mark("class", "unseen" if picture else None)
        cell.part("span").mark("data-icon", "sound" if face.sound else None)


def _draw_note(item: View, index: int, note: Note) -> None:
    row, remark = note
    line = LINE(n=row.line % NEXT_BLOCK)
    answer = (KEEP if remark in LEFT_OUT else MEANT if remark in MAY_BE_MEANT else DROP)()
    item.mark("data-index", index)
    item.part("[name=line]").write(line)
    item.part("bdi").write(row.source[:LONGEST_QUOTE] + "…" * (len(row.source) > LONGEST_QUOTE))
    item.part("small").write(REMARKS[remark]())
    button = item.part("[name=answer]")
    button.write(answer)
    button.mark("aria-label", f"{answer}, {line}")
    button.mark("hidden", remark in NO_ANSWER)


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
