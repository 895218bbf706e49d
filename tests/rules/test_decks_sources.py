"""Lists as other programs export them.

`samples/lists` holds small files, written for these tests in the shapes of published lists, with
their model-labelled pairs. `or_a_note` marks a file that is ambiguous.
"""

import json
from pathlib import Path

import pytest

from tapis.memory.deck import Deck, Face
from tapis.memory.decks.decoding import as_list, decode
from tapis.memory.decks.drafts import draft_of
from tapis.memory.decks.list_writer import for_spreadsheet
from tapis.memory.decks.lists import Choices, read_list

LISTS = Path(__file__).parent.parent / "samples/lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text("utf-8"))
WORDS = "cheval;horse\nfraise;strawberry\nnuage;cloud"


def pairs(text, **choices):
    return [[a.text, b.text] for a, b in read_list(text, Choices(**choices)).pairs.values()]


def notes(text, **choices):
    return [(n.row.line, n.remark.name) for n in read_list(text, Choices(**choices)).notes]


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_published_shapes(name, end):
    text = decode((LISTS / name).read_bytes().replace(b"\n", end)).text
    assert pairs(text, from_csv=name.endswith(".csv")) == EXPECTED[name]["pairs"]
    assert notes(text) or not EXPECTED[name].get("or_a_note")


@pytest.mark.parametrize("sign", [":", "::", "~", " >> ", "、", "：", "/", "\\", "__", " -- "])
def test_any_regular_sign_separates(sign):
    assert pairs("Mots\n" + WORDS.replace(";", sign)) == pairs(WORDS)


@pytest.mark.parametrize(
    "text",
    [
        "12:30\n8:15\n9:45",
        "1/2\n1/3\n1/4",
        "arc-en-ciel\nporte-clés\nchou-fleur",
        "l'eau\nl'air\nl'or",
        "a+b\nx+y\nu+v",
        "किताब\nबिल्ली\nदिन",
        "a❤️b\nc❤️d\ne❤️f",
    ],
)
def test_signs_inside_faces_do_not_separate_and_the_list_gets_one_note(text):
    assert pairs(text) == [[line, line] for line in text.split("\n")]
    assert notes(text) == [(1, "IDENTICAL")]
    assert notes(text, kept=(text.split("\n")[0],)) == notes(text, separator="none") == []


def test_the_author_can_name_any_separator():
    assert pairs(WORDS.replace(";", " veut dire "), separator="sign:veut dire") == pairs(WORDS)
    assert pairs(WORDS.replace(";", "-"), separator="sign:-") == pairs(WORDS)


@pytest.mark.parametrize(
    ("first", "remark"),
    [
        ("Mot français;Mot anglais", "HEADER"),
        ("Mot en français;Traduction (anglais)", "HEADER"),
        ("Verbe français;English verb", "MAYBE_HEADER"),
        ("Substantiv;Bedeutung", "MAYBE_HEADER"),
    ],
)
def test_a_header_never_plays_unremarked(first, remark):
    assert notes(f"{first}\n{WORDS}") == [(1, remark)]
    assert pairs(f"{first}\n{WORDS}", dropped=(first,)) == pairs(WORDS)


@pytest.mark.parametrize("header", ["recto;verso", "Mot français;Mot anglais", "Face 1,Face 2"])
def test_a_header_alone_is_no_pair(header):
    assert pairs(header) == []


def test_faces_on_two_lines_and_a_thousand_pairs_on_one():
    assert pairs(WORDS.replace("\n", "\n\n").replace(";", "\n")) == pairs(WORDS)
    line = ";".join(f"word{n}\tmot{n}" for n in range(1000))
    assert pairs(as_list(line)) == [[f"word{n}", f"mot{n}"] for n in range(1000)]


def test_a_semicolon_in_every_meaning_names_its_rival():
    text = "rapide - fast; quick\ncontent - glad; happy"
    assert read_list(text).separators == ["semicolon", "dash"]
    assert pairs("10 - 3;7\n9 - 1;8\n5 - 2;3\n4 - 4")[0] == ["10 - 3", "7"]


def test_the_same_column_twice_gets_a_note():
    assert notes("a;b;c\nd;e;f", columns=(1, 1)) == [(1, "SAME_COLUMN")]


@pytest.mark.parametrize(
    "lines",
    [["sun;sun", "moon;moon"], ["recto;verso", "**a**;<b>b</b>"], ["Un;Deux", *WORDS.split()]],
)
def test_what_we_write_reopens_with_nothing_to_check(lines):
    deck = Deck("", tuple(tuple(map(Face, line.split(";"))) for line in lines))
    for text in (
        for_spreadsheet(deck.pairs),
        for_spreadsheet(deck.pairs, ","),
        draft_of(deck).text,
    ):
        reading = read_list(text)
        assert (tuple(reading.pairs.values()), reading.notes) == (deck.pairs, [])
        assert len(reading.separators) == 1
