"""A written answer is marked as a fair teacher would. The verdicts are model-labelled."""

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


# The list's answer, then what is right, almost right and wrong.
ANSWERS = """
l’école ¦ l'école| L´ École ! |l'e\u0301cole. ¦ l'ecole|l'écolle|école|la école ¦ le lycée
le cœur ¦ le  coeur|LE\xa0CŒUR ¦ le couer|lecœur|coeur|la coeur ¦ corps
rapide ; vite ¦ vite|rapide|vite, rapide|rapide;vite ¦ vit ¦ vite;lent
stone, rock ¦ stone|rock|rock, stone|stone rock ¦ ston ¦ stone, sand
der Stein, der Fels ¦ der Fels ¦ Stein ¦
To leave, to go away ¦ to leave|go away ¦ ¦ away
hello, hi ¦ hi ¦ ¦
yes, yeah ¦ yes ¦ ¦
yes, of course ¦ yes of course ¦ ¦ yes
Hello!, Hi! ¦ hi ¦ ¦
the, a ¦ the|a ¦ ¦
le, la, les ¦ la ¦ ¦
爸爸，父亲 ¦ 爸爸|父亲 ¦ ¦
big/large/huge ¦ big|large|huge|big/large ¦ ¦ small
big / very large ¦ big|very large ¦ ¦ big large house
leave/set off ¦ leave|set off ¦ ¦ leave off|off|set
set off/leave ¦ leave|set off ¦ ¦ set leave
to leave/to set off ¦ leave|to set off ¦ ¦ off
to start/begin ¦ to begin|begin|start ¦ ¦ to
mobile phone/cellphone ¦ cellphone|mobile phone ¦ ¦ mobile
a lot of/many ¦ many|a lot of ¦ ¦ a lot many
le chat/la chatte ¦ le chat|la chatte ¦ la chat ¦
look at/look for ¦ look at|look for ¦ ¦ for
to get up/to rise ¦ rise|get up ¦ ¦ get
get up/rise ¦ rise|get up ¦ ¦
父/爸 ¦ 父|爸 ¦ ¦ 母
he/she ¦ she|he|he / she ¦ ¦ it
a/an ¦ a|an ¦ ¦
il/elle est ¦ il est|elle est|il/elle est ¦ ¦ il|elle|est
er/sie/es ist ¦ sie ist|er ist ¦ ¦ er|sie
he / she is ¦ he is|she is|he/she is ¦ ¦ he|she
he/she is/was ¦ she is|he was ¦ ¦ he|was
to turn on/off ¦ to turn on|turn off ¦ ¦ off|to turn
to pick up / put down ¦ pick up|put down ¦ ¦
go/come back ¦ go back|come back ¦ ¦ go
to be hungry/thirsty ¦ be thirsty|to be hungry ¦ ¦ thirsty
to play the piano/guitar ¦ play the guitar ¦ ¦ guitar
avoir faim/soif ¦ avoir soif ¦ ¦ soif
red/white wine ¦ red wine|white wine ¦ ¦ wine
un/une élève ¦ un élève|une élève ¦ élève ¦ un
el/la amigo/a ¦ el amigo|la amiga ¦ el amiga ¦ el|a
étudiant/e ¦ étudiant|étudiante ¦ ¦ e
acteur/trice ¦ acteur|actrice ¦ ¦ trice
Lehrer/in ¦ Lehrerin|Lehrer ¦ ¦ in
to look for sb/sth ¦ look for|look for something ¦ ¦ sth
km/h ¦ km / h ¦ ¦ h|km
m/s ¦ ¦ ¦ m|s
1/2 ¦ 1 / 2|½ ¦ ¦ 1|2|12
24/7 ¦ ¦ ¦ 24
bank (sense 2) ¦ bank|bank (sense 2) ¦ ¦ sense 2
mit (+ Dat.) ¦ mit ¦ ¦ Dat
mit + Dat. ¦ mit ¦ ¦
wegen (+ Gen./Dat.) ¦ wegen ¦ ¦
à (+ ville) ¦ à ¦ a ¦
I (pronoun) ¦ I ¦ ¦
sin (noun) ¦ sin ¦ ¦
chat (m., pl. chats) ¦ chat ¦ ¦
maison f. ¦ maison ¦ ¦ f
爸爸(bàba) ¦ 爸爸 ¦ ¦
(to) run [v.] ¦ run|to run|(to) run ¦ to ran ¦ to|v
un(e) ami(e) ¦ un ami|une amie ¦ ami|un amie ¦
heureux(se) ¦ heureux|heureuse ¦ ¦
colo(u)r ¦ color|colour ¦ ¦
(s')asseoir ¦ s'asseoir|asseoir ¦ ¦
jeu(x) ¦ jeu|jeux ¦ ¦
sin(x) ¦ sin (x) ¦ ¦ sin|x
cos (2x) ¦ cos(2x) ¦ ¦ cos
f(x) ¦ ¦ ¦ f
len(liste) ¦ ¦ ¦ len
2(x + 1) ¦ 2(x+1) ¦ ¦ 2
(a+b)² ¦ (a + b)²|(a+b)^2 ¦ ¦ ²
Ca(OH)₂ ¦ Ca(OH)2 ¦ ¦ Ca2|Ca
(2, 3) ¦ (2,3) ¦ ¦ 2|(23)
chat 🐱 ¦ chat|chat 🐱 ¦ chatt ¦
👩‍🏫 teacher ✏️ ¦ teacher ¦ ¦
France 🇫🇷 ¦ France ¦ ¦
Oui, merci. ¦ oui merci|Oui,merci ¦ ¦ oui|merci
oui, merci ¦ oui merci ¦ ¦ oui
Hello, how are you? ¦ hello how are you ¦ ¦ hello
Bonjour, madame ¦ bonjour madame ¦ ¦ madame
Je pense, donc je suis ¦ je pense donc je suis ¦ ¦ je pense
¿Qué tal? ¦ qué tal ¦ que tal ¦ tal
ne… pas ¦ ne pas|ne...pas ¦ ¦
U.S.A. ¦ USA|u.s.a ¦ ¦
USA ¦ U.S.A. ¦ ¦
Mr. Smith ¦ Mr Smith ¦ ¦
arc-en-ciel ¦ arc-en-ciel ¦ arc en ciel|arcenciel ¦ ciel
ice cream ¦ ¦ ice-cream|icecream ¦
to run ¦ run|to run ¦ ¦ to
run ¦ to run ¦ ¦
to the left ¦ ¦ ¦ the left
chat ¦ le chat ¦ ¦ le chien
few ¦ ¦ ¦ a few
der Hund, -e ¦ der Hund|der Hund, -e|der Hund -e ¦ Hund|die Hund|der Hunde ¦ -e
das Haus, ¨-er ¦ das Haus ¦ ¦
die Frau, en ¦ die Frau ¦ ¦ en
Hund, der ¦ der Hund ¦ Hund ¦ der
petit, -e ¦ petit|petite ¦ ¦ e
rosa, ae, f. ¦ rosa ¦ ¦ f|ae
il gatto ¦ ¦ gatto|la gatto ¦
كِتَاب ¦ كتاب|كِتاب|كِتَاب\u200f ¦ كُتّاب ¦ قلم
كتاب ¦ كِتَاب ¦ ¦
שָׁלוֹם ¦ שלום ¦ ¦
молоко́ ¦ молоко ¦ мо́локо|малоко ¦
ёлка ¦ елка ¦ ¦
мой ¦ ¦ мои ¦
nǐ hǎo ¦ ni3 hao3|ni3hao3|nǐhǎo ¦ ni hao|ni2 hao3 ¦
nǚ'ér ¦ nv3er2 ¦ ¦
xièxie ¦ xie4xie5|xie4 xie ¦ ¦
ni3 hao3 ¦ nǐ hǎo ¦ ni hao ¦
H₂O ¦ H2O ¦ ¦ H3O
CO2 ¦ CO₂ ¦ ¦ CO3
x² ¦ x2|x^2|x**2 ¦ ¦ x3|x
10⁻³ ¦ 10^-3|10^(-3) ¦ ¦ 10-3
10³ ¦ 10^3 ¦ ¦ 103
3 × 4 ¦ 3*4|3x4 ¦ ¦
56 ¦ ５６|٥٦ ¦ ¦ 57|65|5
1 000,5 ¦ 1000.5 ¦ ¦ 1000|10005
-5 ¦ −5 ¦ ¦ 5
Straße ¦ straße ¦ Strasse ¦
ありがとう ¦ ありがとう。 ¦ ありがと ¦ はい
? ¦ ? ¦ ¦ !
"""


@pytest.mark.parametrize("line", ANSWERS.strip().splitlines(), ids=lambda line: line.split(" ¦")[0])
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
