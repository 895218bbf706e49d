"""The card on which a word is asked, typed and corrected."""

from collections.abc import Callable, Mapping

from tapis.lessons.differences import Letters, differences
from tapis.lessons.drill import Drill
from tapis.lessons.spelling import Reason, Verdict
from tapis.lessons.writing import Question, special_letters
from tapis.texts import Text
from tapis.web import messages
from tapis.web.decks import picture_store, speech
from tapis.web.events import Event, listen, on_action
from tapis.web.view import View, view

WRITE, HEAR = (
    Text("Écrivez la réponse.", "Write the answer."),
    Text("Écoutez, puis écrivez.", "Listen, then write."),
)
RIGHT = Text("Juste !", "Right!")
MISSED = {
    Verdict.ALMOST: Text("Presque. Ce mot reviendra.", "Almost. This word will come back."),
    Verdict.WRONG: Text("Non. Ce mot reviendra.", "No. This word will come back."),
}
REASONS = {
    Reason.NO_ARTICLE: Text(
        "Presque : il manque l'article. Ce mot reviendra.",
        "Almost: the article is missing. This word will come back.",
    ),
    Reason.WRONG_ARTICLE: Text(
        "Presque : ce n'est pas le bon article. Ce mot reviendra.",
        "Almost: that is not the right article. This word will come back.",
    ),
}
GIVE_UP, SKIP = Text("Je ne sais pas", "I don't know"), Text("Passer ce mot", "Skip this word")
READING_MS = 800  # A press that comes sooner after a miss was meant for « Vérifier ».
ANSWER = Text("La réponse : {text}.", "The answer: {text}.")
ASKED = Text("Question : {text}.", "Question: {text}.")
CHECK, GO_ON = Text("Vérifier", "Check"), Text("Continuer", "Go on")
PICTURE = Text("image", "picture")
SCORE = Text(
    "Justes du premier coup : {right} sur {asked}", "Right at the first try: {right} of {asked}"
)


class Writing:
    def __init__(self, answer: Callable[[str], None], claim: Callable[[], None]) -> None:
        self._answer, self._field = answer, view("#answer").element
        self._question: Question | None = None
        self._turn: object = None  # It changes each time that a word is asked.
        self._is_correcting, self._claim, self._checked_at = False, claim, -float(READING_MS)
        listen(view("#writing").element, "submit", self._submit)
        listen(self._field, "keydown", _ignore_false_enter)
        listen(view("#letters").element, "click", self._type_letter)
        listen(view("#writing").element, "mousedown", _keep_keyboard)
        on_action("was-right", self._was_right, destroys=True)
        on_action("give-up", self._give_up, destroys=True)
        on_action("hear", self._say)

    def draw(self, drill: Drill, questions: Mapping[int, Question], is_alone: bool) -> None:
        question = self._question = questions[drill.waiting[0]]
        self._is_correcting = drill.is_correcting
        shown = _draw_prompt(question)
        view("#answer").mark("lang", question.lesson.deck.languages[1 - question.side] or None)
        view("#writing [type=submit]").write((GO_ON if drill.is_correcting else CHECK)())
        view("#writing").mark("data-correcting", drill.is_correcting)
        view("[data-action=give-up]").write((SKIP if drill.may_skip else GIVE_UP)())
        view("[data-action=was-right]").mark("hidden", not (is_alone and drill.may_claim))
        if drill.is_correcting and drill.verdict:
            _draw_correction(drill.typed, question)
            reason = question.reason(drill.typed)
            line = REASONS[reason] if reason else MISSED[drill.verdict]
            messages.say(line(), ANSWER(text=question.answer.text))
        else:
            line = RIGHT if drill.verdict is Verdict.RIGHT else WRITE if shown else HEAR
            messages.say(line(), ASKED(text=shown) if shown else "")
        turn = (
            id(drill),
            len(drill.waiting) - drill.is_correcting,
            drill.mistakes - drill.is_correcting,
            drill.waiting[0],
        )
        alike = [q for q in questions.values() if q.lesson is question.lesson]
        self._draw_letters(alike, question if drill.waiting[0] in drill.missed else None)
        if self._turn != turn:
            self._turn = turn
            self._field.focus()
            self._say()

    def _draw_letters(self, questions: list[Question], missed: Question | None) -> None:
        letters = special_letters(questions, missed)
        for key, letter in zip(view("#letters").fill("letter", len(letters)), letters, strict=True):
            key.write(letter)

    def _submit(self, event: Event) -> None:
        event.preventDefault()
        if self._field.value.strip():
            self._checked_at = event.timeStamp
            self._give(self._field.value.encode(errors="replace").decode())
        elif self._is_correcting and event.timeStamp - self._checked_at >= READING_MS:
            self._give("")

    def _give_up(self) -> None:
        if not self._is_correcting:
            self._checked_at = -float(READING_MS)
            self._give("")

    def _was_right(self) -> None:
        self._field.focus()
        self._claim()

    def _give(self, typed: str) -> None:
        self._field.value = ""
        self._field.focus()
        self._answer(typed)

    def _say(self) -> None:
        if question := self._question:
            speech.say(question.lesson.deck, question.asked, question.side)

    def _type_letter(self, event: Event) -> None:
        if key := event.target.closest("button"):
            field = self._field
            field.setRangeText(key.textContent, field.selectionStart, field.selectionEnd, "end")
            field.focus()


def draw_score(drill: Drill | None) -> None:
    right, asked = drill.score if drill else (None, None)
    view("#score").mark("hidden", not drill)
    view("#score").mark("data-right", right)
    view("#score").mark("data-asked", asked)
    view("#score").write(SCORE(right=right, asked=asked) if drill else "")


def _draw_prompt(question: Question) -> str:
    """What it shows, in words."""
    deck, face, prompt = question.lesson.deck, question.asked, view("#prompt")
    picture, audible = (
        picture_store.thumbnail(face.picture),
        speech.is_audible(deck, face, question.side),
    )
    only_heard = audible and (face.sound or question.side == deck.heard or question.is_dictation)
    text = "" if only_heard or ((picture or face.emoji) and not face.is_written) else face.text
    prompt.part("img").mark("src", picture)
    is_named = face.caption and face.caption != question.answer.text
    prompt.part("img").mark("alt", "" if text else face.caption if is_named else PICTURE())
    prompt.part("i").write(face.emoji)
    prompt.part("span").write(text)
    prompt.part("span").mark("lang", deck.languages[question.side] or None)
    prompt.part("button").mark("hidden", not audible)
    return text or face.emoji or (PICTURE() if picture else "")


def _draw_correction(typed: str, question: Question) -> None:
    given, right = differences(typed, question.accepted, question.lesson.strict)
    _draw_runs(view("#typed"), given)
    _draw_runs(view("#expected"), right if typed else [(question.answer.text, False)])


def _draw_runs(line: View, runs: Letters) -> None:
    for span, (letters, differs) in zip(line.fill("run", len(runs)), runs, strict=True):
        span.write(letters)
        span.mark("data-differs", differs)


def _ignore_false_enter(event: Event) -> None:
    """Enter also ends an input method's composition, and a held one would skip the correction."""
    if event.key == "Enter" and (event.repeat or event.isComposing):
        event.preventDefault()


def _keep_keyboard(event: Event) -> None:
    """A phone would close its keyboard if a button took the focus."""
    if event.target.closest("button"):
        event.preventDefault()
