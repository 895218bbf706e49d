"""A written answer is marked as a fair teacher would. The verdicts are model-labelled."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis.decks.deck import tidy
from tapis.lessons import spelling
from tapis.lessons.assignment import Assignment, read_assignment, write_assignment
from tapis.lessons.spelling import Reason
from tapis.lessons.words import tag_of
from tapis.lessons.writing import Decision, choices_of, decisions, questions_of, special_letters
from tests.damage import stored
from tests.lessons.support import deck_of


def lesson_of(*answers, **options):
    return Assignment(deck_of((f"q{n}", tidy(each)) for n, each in enumerate(answers)), **options)


def first(*answers, **options):
    return next(iter(questions_of(lesson_of(*answers, **options)).values()))


def check(question, right, almost, wrong):
    expected = {"right": right, "almost": almost, "wrong": wrong}
    verdicts = {typed: v for v, each in expected.items() for typed in each.split("|") if typed}
    assert {typed: question.mark(typed).value for typed in verdicts} == verdicts


ANSWERS = (Path(__file__).parent.parent / "samples/answers.txt").read_text("utf-8")


@pytest.mark.parametrize("line", ANSWERS.splitlines()[1:], ids=lambda line: line.split(" ¦")[0])
def test_an_answer_amid_plain_words(line):
    answer, *verdicts = (part.strip() for part in line.split("¦"))
    check(first(answer, "cat", "dog"), *verdicts)


@pytest.mark.parametrize("separator", [", ", " ; ", " / ", "/", ";"])
def test_a_list_of_verbs_asks_for_every_form(separator):
    verbs = ["go went gone", "buy bought bought", "see saw seen", "do did done"]
    question = first(*(separator.join(verb.split()) for verb in verbs))
    check(
        question,
        "go went gone|go, went, gone|go/went/gone|go-went-gone",
        "go want gone",
        "go|went|go, went|went, go, gone",
    )


def test_a_form_may_have_choices_of_its_own():
    question = first(
        "to be, was/were, been", "learn, learnt/learned, learnt/learned", "go, went, gone"
    )
    check(
        question, "be was been|to be, were, been|be was were been|be, was/were, been", "", "be|was"
    )
    check(first("be / was, were / been", "go / went / gone"), "be was been", "", "were")


@pytest.mark.parametrize(
    ("answers", "choices"),
    [
        ("big, large, huge|small, little, tiny|fast, quick, rapid", ";,/"),
        ("big/large/huge|begin/start/commence|shut/close/seal", ";,/"),
        ("stone, rock|colour, color|grey, gray|cat|dog|house|tree", ";,/"),
        ("look at, look on, watch|shine, shimmer, sparkle|cat", ";,/"),
        ("to go, to leave, to quit|to see, to spot, to view", ";,/"),
        ("go, went, gone|eat, ate, eaten|cat|dog|house", ";/"),
        ("sing, sang, sung|swim, swam, swum|drink, drank, drunk", ";/"),
        ("gehen, ging, ist gegangen|essen, aß, hat gegessen|sehen, sah, hat gesehen", ";/"),
        ("amo, amare, amavi, amatum|moneo, monere, monui, monitum", ";/"),
        ("good ; better ; best|big ; bigger ; biggest|bad ; worse ; worst", ",/"),
        ("child / children|foot / feet|mouse / mice|man / men", ";,"),
        ("der Hund, die Hunde|das Haus, die Häuser|die Frau, die Frauen", ";/"),
        ("go, went|see, saw|buy, bought|eat, ate|take, took|think, thought", ";/"),
        ("beau, belle|grand, grande|vieux, vieille", ";,/"),
        ("get up, got up, got up|wake up, woke up, woken up", ";/"),
    ],
)
def test_what_a_separator_means_is_guessed_from_the_whole_list(answers, choices):
    assert choices_of(lesson_of(*answers.split("|"))) == choices


def test_the_author_changes_the_decision_and_the_readings_and_the_assignment_carries_them():
    lesson = lesson_of("Oui, merci.", "stone, rock", "km/h", "a ; b, c")
    assert decisions(lesson) == [
        Decision(";", True, "a ; b, c"),
        Decision(",", True, "stone, rock"),
    ]
    own = ((tag_of(lesson.deck.pairs[0]), ("ouais",)),)
    lesson = lesson._replace(choices=";", accepted=own)
    assert read_assignment(stored(write_assignment(lesson))) == lesson
    yes, stone, *_ = questions_of(lesson).values()
    check(yes, "ouais|oui merci", "", "oui")
    check(stone, "stone rock", "", "stone")


def test_a_strict_teacher_counts_capitals_accents_and_vowel_signs_and_nothing_more():
    check(first("l’Été", strict=True), "l'Été.", "l'Étés|Été", "l'été|l'Eté")
    for answer, bare in [("كِتَاب", "كتاب"), ("молоко́", "молоко"), ("ёлка", "елка")]:
        check(first(answer, strict=True), answer, "", bare)
    check(first("nǐ hǎo", strict=True), "ni3 hao3", "", "ni hao")


def test_the_reason_is_given_only_for_an_article():
    reasons = [*map(first("la table").reason, ["table", "le table", "la tabel", "le lit"])]
    assert reasons == [Reason.NO_ARTICLE, Reason.WRONG_ARTICLE, None, None]
    assert first("I am").reason("am") is first("il est").reason("est") is None


def test_an_emoji_alone_is_asked_and_never_typed():
    assert first("🐱").answer.text == "q0"


PIECES = [*"/,;()[]+- .'²é́ßж父كَ🐱x1", " / ", ", ", "to ", "le ", "he", "sin", "off", "sth", "(e)"]


@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(tidy),
    st.booleans(),
)
def test_any_answer_is_right_as_written_and_can_be_typed_with_the_keys(answer, strict):
    lesson = lesson_of(answer, "日本語のことばです", strict=strict)
    question, other = questions_of(lesson).values()
    assert all(question.mark(each) == "right" for each in question.readings if each.strip())
    keys = special_letters([question, other], missed=question)
    typed = spelling.to_type(question.answer.text, strict)
    assert question.mark("".join(c for c in typed if c.isascii() or c in keys)) == "right"
