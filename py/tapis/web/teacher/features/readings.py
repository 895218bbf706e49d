"""In an assignment's form: what its separators mean, and what each answer will accept."""

from tapis.lessons.assignment import Step
from tapis.lessons.writing import Question, choices_of, decisions, questions_of
from tapis.school.columns import Lesson
from tapis.school.rulings import accepting
from tapis.texts import Text
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import Element
from tapis.web.view import View, view

SEPARATORS = {
    ",": Text("Les virgules, comme dans « {example} »", "Commas, as in “{example}”"),
    ";": Text("Les points-virgules, comme dans « {example} »", "Semicolons, as in “{example}”"),
    "/": Text("Les barres obliques, comme dans « {example} »", "Slashes, as in “{example}”"),
}
MEANINGS = (
    Text("Il faut tout écrire", "All of it must be written"),
    Text("Un seul suffit", "Any one is enough"),
)


class Readings:
    def __init__(self) -> None:
        self._list = SlowList("#reading-list", "reading", 20)

    def changed(self, lesson: Lesson, field: Element) -> Lesson:
        """After the teacher has changed one of its fields."""
        if tag := field.getAttribute("data-tag"):
            return accepting(lesson, int(tag), field.value.split("\n"))
        separator = field.dataset.separator
        choices = choices_of(lesson).replace(separator, "") + separator * (field.value == "1")
        return lesson._replace(choices="".join(sorted(choices)))

    def draw(self, lesson: Lesson) -> None:
        questions = questions_of(lesson) if Step.WRITE in lesson.steps else {}
        own, decided = dict(lesson.accepted), decisions(lesson) if questions else []
        several = [(tag, q) for tag, q in questions.items() if tag in own or len(q.readings) > 1]
        view("#readings").mark("hidden", not (several or decided))
        view("#readings > .hint").mark("hidden", not several)
        fields = view("#separators").fill("separator", len(decided))
        for field, decision in zip(fields, decided, strict=True):
            field.part("span").write(SEPARATORS[decision.separator](example=decision.example))
            for value, meaning in enumerate(MEANINGS):
                field.part(f"[value='{value}']").write(meaning())
            field.part("select").mark("data-separator", decision.separator)
            field.part("select").element.value = str(int(decision.is_choice))
        self._list.draw(several, _draw_answer)


def _draw_answer(field: View, _: int, each: tuple[int, Question]) -> None:
    (tag, question), box = each, field.part("textarea")
    answer, *others = question.readings
    field.part("b").write(answer)
    box.mark("data-tag", tag)
    box.mark("rows", min(max(len(others), 1), 5))
    box.element.value = "\n".join(others)
