"""Whatever the order of a teacher's acts, in two tabs, each mark is its pupil's own and current."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tapis.players.bringing_back import bring_back
from tapis.school.giving import address_of
from tapis.school.python.drafts import Drafts
from tapis.workshop.keeping.fragments import write_fragment
from tests.lessons.support import deck_of
from tests.school.support import (
    Pupil,
    add_class,
    assign,
    check,
    correct,
    desk_of,
    device,
    given,
)

NAMES = ["Léa", "Léa", "Tom Martin", "Ali"]
ASKED = ["un", "deux", "trois", "quatre"]
ANSWERS = ["first", "second", "third"]  # Far enough apart for none to be almost another.
CODES = {factor: f"def fois(n): return n * {factor}" for factor in (2, 3)}

tabs, people = st.integers(0, 1), st.integers(0, len(NAMES) - 1)


class Term(RuleBasedStateMachine):
    """The model keeps what each person typed, and marks it against the list as it now is."""

    def __init__(self):
        super().__init__()
        browser = device()
        self.desks = [desk_of(browser), desk_of(browser)]
        self.pupils = [Pupil(name) for name in NAMES]
        self.words = dict.fromkeys(ASKED, ANSWERS[0])
        self.lessons = [
            assign(self.desks[0], deck=deck_of((word, f"first {word}") for word in ASKED))
        ]
        self.drafts = drafts = Drafts(self.desks[1].visit)
        drafts.open()
        drafts.write(None, "title", "Python")
        drafts.add_exercise()
        exercise = {"title": "t", "statement": "s", "solution": CODES[2], "calls": "fois(5)"}
        for name, value in exercise.items():
            drafts.write(0, name, value)
        self.factor, self.exercises = 2, [given(drafts)]
        self.sent, self.filed = [], {}  # Each a text, who sent it, and what it holds.
        self.removed = []

    def desk(self, tab):
        self.desks[tab].catch_up()
        return self.desks[tab]

    @rule(tab=tabs, word=st.sampled_from(ASKED), answer=st.sampled_from([*ANSWERS, None]))
    def correct_a_word(self, tab, word, answer):
        if word in self.words and (answer or len(self.words) > 2):
            self.words = {k: v for k, v in (self.words | {word: answer}).items() if v}
            pairs = [(word, f"{answer} {word}") for word, answer in self.words.items()]
            self.lessons.append(correct(self.desk(tab), self.lessons[-1], deck=deck_of(pairs)))

    @rule(factor=st.sampled_from([*CODES]))
    def correct_the_solution(self, factor):
        self.drafts.write(0, "solution", CODES[factor])
        self.factor = factor
        self.exercises.append(given(self.drafts))

    @rule(
        who=people,
        link=st.integers(0, 9),
        answers=st.lists(st.sampled_from(ANSWERS), min_size=4, max_size=4),
    )
    def write(self, who, link, answers):
        pupil = self.pupils[who]
        typed = {word: f"{answer} {word}" for word, answer in zip(ASKED, answers, strict=True)}
        code = pupil.writes(self.lessons[link % len(self.lessons)], typed)
        had = {one.text: other.text for one, other in pupil.lesson.lesson.deck.pairs}
        self.sent.append((code, who, {word: (typed[word], had[word]) for word in had}))

    @rule(who=people, link=st.integers(0, 9), factor=st.sampled_from([*CODES]))
    def program(self, who, link, factor):
        exercises = self.exercises[link % len(self.exercises)]
        code = f"{CODES[factor]} + 0 * {len(self.sent)}"
        work = self.pupils[who].hands_in(exercises, {exercises.steps[0].id: code})
        self.sent.append((write_fragment(work), who, factor))

    @precondition(lambda self: self.sent)
    @rule(tab=tabs, number=st.integers(0, 99), link=st.integers(0, 9))
    def paste_a_reply_that_quotes_a_link(self, tab, number, link):
        desk, links = self.desk(tab), [*self.lessons, *self.exercises]
        for hand_in in self.sent[number % len(self.sent) :]:
            desk.paste(f"Voici : {hand_in[0]}.\n> {address_of(links[link % len(links)])}")
            ((column, (id,)),) = desk.filing.filed.items()
            self.filed[column, id] = hand_in

    @rule(tab=tabs)
    def run_the_checks(self, tab):
        (desk := self.desk(tab)).show(self.exercises[0].id)
        check(desk)
        marking = desk.school.markings[self.exercises[0].id]
        assert not any(marking.of(attempt).waits for attempt in marking.column.attempts)

    @rule(tab=tabs)
    def list_the_class(self, tab):
        add_class(self.desk(tab), "5B", "Léa", "Tom Marten", "Ali")

    @precondition(lambda self: self.desk(0).school.doubts)
    @rule(tab=tabs)
    def settle(self, tab):
        doubt = (desk := self.desk(tab)).school.doubts[0]
        desk.decide(doubt, is_same=doubt.row.pupil.name != "Léa")

    @precondition(lambda self: self.filed)
    @rule(tab=tabs, number=st.integers(0, 99))
    def remove(self, tab, number):
        column, id = key = [*self.filed][number % len(self.filed)]
        removal = self.desk(tab).book.remove("result", "", {column: {id}})
        self.removed.append((removal, key, self.filed.pop(key)))

    @precondition(lambda self: self.removed)
    @rule(tab=tabs, number=st.integers(0, 99))
    def undo(self, tab, number):
        removal, key, hand_in = self.removed.pop(number % len(self.removed))
        bring_back(self.desk(tab).visit, removal)
        self.filed[key] = hand_in

    @invariant()
    def each_mark_is_its_hand_ins_against_the_latest_revision(self):
        school, found = self.desk(0).school, set()
        for row in school.roll.rows:
            for column, attempts in row.attempts.items():
                assert len({self.filed[column, attempt.id][1] for attempt in attempts}) == 1
                for attempt in attempts:
                    found.add((column, attempt.id))
                    self._compare(
                        school.markings[column].of(attempt), self.filed[column, attempt.id][2]
                    )
        assert found == self.filed.keys()
        assert len(school.columns) == 2

    def _compare(self, mark, held):
        if isinstance(held, int):
            assert mark.waits or mark[:2] == (held == self.factor, 1)
        else:
            asked = [word for word in held if word in self.words]
            right = [w for w in asked if held[w][0] in (held[w][1], f"{self.words[w]} {w}")]
            assert mark[:2] == (len(right), len(asked))


TestTerm = Term.TestCase
TestTerm.settings = settings(max_examples=40, stateful_step_count=30)
