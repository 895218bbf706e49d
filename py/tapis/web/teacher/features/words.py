"""The form in which a deck becomes an assignment, and in which that is corrected or copied."""

from functools import cache

from tapis.decks.deck import FEWEST_PAIRS, LONGEST_NAME, Deck
from tapis.decks.drafts import draft_of
from tapis.decks.examples import example
from tapis.decks.lists.reading import LEFT_OUT, UNPLAYABLE
from tapis.decks.problems import Problem, Refused
from tapis.lessons.assignment import ID_LENGTH, STEPS, Step
from tapis.lessons.writing import choices_of
from tapis.refusal import Refusal
from tapis.school.columns import Lesson
from tapis.school.giving import (
    can_be_written,
    free_title,
    give,
    taken_out,
    usual_lesson,
    with_words,
)
from tapis.school.session import DeskSession
from tapis.school.wording import title_of
from tapis.texts import Text, listed
from tapis.web import shell
from tapis.web.decks import open_deck
from tapis.web.decks.editor.fields import typed, whole
from tapis.web.dom import find, read_form, write_form
from tapis.web.events import Event, listen, on_action
from tapis.web.features import fetch_part, load_feature
from tapis.web.teacher.features.giving import MAKE, SAVE_CORRECTION, give_out
from tapis.web.teacher.features.readings import Readings
from tapis.web.view import view

MOST_NAMED = 9  # Of the pairs that a correction takes out.

NEW, CORRECTING = (
    Text("Nouveau devoir", "New assignment"),
    Text("Corriger le devoir", "Correct the assignment"),
)
WORDS = Text("Voir ou modifier les {n:paire|paires}", "See or change the {n:pair|pairs}")
SIDE = Text("On voit « {one} », on écrit « {other} »", "See “{one}”, write “{other}”")
NO_STEP = Text("Choisissez au moins une étape.", "Choose at least one step.")
NO_TITLE = Text("Donnez un titre au devoir.", "Give the assignment a title.")
TAKEN = Text("Un autre devoir a déjà ce titre.", "Another assignment already has this title.")
CHANGED = Text(
    "Ce devoir vient d'être corrigé dans un autre onglet. Rouvrez-le pour partir de cette version.",
    "This assignment has just been corrected in another tab. Open it again to start from that.",
)
GONE = Text(
    "Ne comptera plus dans les notes : {pairs}.", "No longer counted in the marks: {pairs}."
)
UNREAD = Text(
    "La ligne {n} ne se lit pas comme une paire : corrigez-la ou retirez-la.",
    "Line {n} does not read as a pair: correct it or take it out.",
)


async def mount(session: DeskSession) -> None:
    await fetch_part("teacher-words")
    await load_feature("tapis.web.teacher.features.giving", session)
    on_action("words-sample", lambda: form(session).make(example("words").deck()))


@cache
def form(session: DeskSession) -> "WordForm":
    return WordForm(session)


class WordForm:
    """Nothing is stored until its one button is pressed."""

    _lesson: Lesson

    def __init__(self, session: DeskSession) -> None:
        self._session, self._dialog = session, find("#word-assignment")
        self._problem: Text | None = None  # With the words as they are typed.
        self._readings = Readings()
        listen(self._dialog, "input", self._changed)
        on_action("words-give", self._give, destroys=True)

    def make(self, deck: Deck) -> None:
        self.open(usual_lesson(deck), is_copy=True)

    def open(self, lesson: Lesson, is_copy: bool) -> None:
        if is_copy:
            title = free_title(lesson.name, self._titles(but=""))
            lesson = lesson._replace(id="", revision=0, title=title)
        self._lesson, self._first, self._problem = lesson, lesson.deck, None
        self._read_with = lesson  # The last one whose readings the teacher has seen to.
        self._draft = draft_of(lesson.deck)
        values: dict[str, object] = {step: step in lesson.steps for step in STEPS}
        values |= {"ask": lesson.ask, "strict": lesson.strict, "title": lesson.name}
        write_form(self._dialog, values | {"words": self._draft.text})
        find("#word-list").open = bool(lesson.id)
        self._draw()
        self._readings.draw(lesson)
        shell.open_dialog("#word-assignment")

    def _titles(self, but: str) -> list[str]:
        return [title_of(column) for column in self._session.school.columns if column.id != but]

    async def _changed(self, event: Event) -> None:
        values, field = read_form(self._dialog), event.target
        if field.closest("#readings"):
            self._lesson = self._read_with = self._readings.changed(self._lesson, field)
        elif field.name == "ask":  # The other side's answers are other answers.
            self._lesson = self._read_with = self._lesson._replace(choices=None, accepted=())
        self._lesson = self._lesson._replace(
            steps=tuple(step for step in STEPS if values[step] == "1"),
            ask=int(values["ask"]),
            strict=values["strict"] == "1",
            title=typed(find("#word-assignment [name=title]"), LONGEST_NAME),
        )
        if field.name == "words":
            await open_deck.load_reader(values["words"])
            self._read(whole(field.value))
        self._draw()
        if not field.matches("[data-tag], [name=title]"):
            self._readings.draw(self._lesson)

    def _read(self, text: str) -> None:
        draft, self._problem = self._draft.with_text(text), None
        try:
            deck = self._first if text == self._draft.text else draft.deck()
            unread = (n for n in draft.reading().notes if n.remark in (*LEFT_OUT, *UNPLAYABLE))
            if deck is not self._first and (note := next(unread, None)):
                raise Refusal(UNREAD.filled(n=note.row.line))
            if len(deck.pairs) < FEWEST_PAIRS:
                raise Refused(Problem.TOO_FEW_PAIRS)
            accepted = with_words(self._read_with, deck).accepted
            self._lesson = self._lesson._replace(deck=deck, accepted=accepted)
        except Refusal as refusal:
            self._problem = refusal.reason

    async def _give(self) -> None:
        session, lesson = self._session, self._lesson
        lesson = lesson._replace(
            steps=tuple(s for s in lesson.steps if s is not Step.WRITE or can_be_written(lesson))
        )
        column = session.book.column(lesson.id)
        if column.given and column.given.revision != lesson.revision:
            raise Refusal(CHANGED)
        was = title_of(column) if lesson.id else None
        is_taken = lesson.title != was and lesson.title in self._titles(but=lesson.id)
        checks = {NO_TITLE: not lesson.title, TAKEN: is_taken, NO_STEP: not lesson.steps}
        if reason := self._problem or next((why for why, fails in checks.items() if fails), None):
            raise Refusal(reason)
        now, lesson = session.visit.clock(), lesson._replace(choices=choices_of(lesson))
        if not lesson.id:
            lesson = lesson._replace(id=session.visit.new_seed()[:ID_LENGTH], date=int(now))
        self._lesson = given = give(session.book, lesson, now)
        session.view = "assignments"
        session.follow_other_tabs()
        await give_out(session, given)

    def _draw(self) -> None:
        dialog, lesson = view("#word-assignment"), self._lesson
        dialog.part("h2").write((CORRECTING if lesson.id else NEW)())
        dialog.part("footer button").write((SAVE_CORRECTION if lesson.id else MAKE)())
        dialog.part("#word-steps").mark("hidden", bool(lesson.id))
        dialog.part("#word-fixed").mark("hidden", not lesson.id)
        dialog.part("summary").write(WORDS(n=len(lesson.deck.pairs)))
        dialog.part("#word-list").mark("hidden", not self._draft.text)
        gone = taken_out(lesson._replace(deck=self._first), lesson) if lesson.id else []
        if more := gone[MOST_NAMED:]:
            gone[MOST_NAMED:] = [f"+{len(more)}"]
        warning = GONE(pairs=listed(gone, is_closed=False)) if gone else ""
        dialog.part("#word-problem").write(self._problem() if self._problem else warning)
        dialog.part("[name=write]").mark("disabled", not can_be_written(lesson))
        dialog.part("#word-writing").mark("hidden", Step.WRITE not in lesson.steps)
        words = [face.text[:20] for face in lesson.deck.pairs[0]]
        for side in (0, 1):
            option = dialog.part(f"[name=ask] [value='{side}']")
            option.write(SIDE(one=words[side], other=words[1 - side]))
