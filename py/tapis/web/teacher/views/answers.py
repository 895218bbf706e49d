"""What pupils typed for the words that they missed, for the teacher to accept or not."""

from tapis.school.columns import Column
from tapis.school.session import DeskSession
from tapis.school.sheet import Answer
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.view import View, view


class Answers:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._list = session, SlowList("#answers dl", "answered-word", 1)
        listen(find("#answers dl"), "click", self._press)
        on_action("answers-reviewed", self._reviewed)

    def draw(self, column: Column) -> None:
        sheet = self._session.sheet
        answers, words = sheet.answers(column), sheet.marking(column).items
        is_read = all(attempt.reviewed for attempt in column.attempts if attempt.typed)
        view("#answers").mark("hidden", not answers)
        view("[data-action=answers-reviewed]").mark("hidden", is_read)
        self._list.draw([*answers], lambda item, _, t: _draw_word(item, t, words[t], answers[t]))

    def _press(self, event: Event) -> None:
        button, column = event.target.closest("button"), self._session.shown
        if button and column and not is_second_tap(event):
            tag, is_right = (
                int(button.closest("div").dataset.tag),
                button.matches("[aria-pressed=false]"),
            )
            self._session.accept(column, tag, button.value, is_right)

    def _reviewed(self) -> None:
        if column := self._session.shown:
            self._session.note_reviewed(column)
            find("#list-choice select").focus(preventScroll=True)


def _draw_word(item: View, tag: int, word: str, answers: list[Answer]) -> None:
    item.mark("data-tag", tag)
    item.part("dt").write(word)
    for button, answer in zip(item.part("dd").fill("answer", len(answers)), answers, strict=True):
        button.mark("value", answer.typed)
        button.mark("aria-pressed", str(answer.is_accepted).lower())
        button.part("bdi").write(answer.typed)
        button.part("small").write(f"×{answer.pupils}" * (answer.pupils > 1))
