"""Word lists as people type, paste and save them."""

import codecs
import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tapis.decks.deck import LONGEST_FACE, MOST_PAIRS, Face, tidy
from tapis.decks.examples import EXAMPLES
from tapis.decks.lists.declarations import read_declarations
from tapis.decks.lists.decoding import LARGEST_LIST, decode
from tapis.decks.lists.reader import LEFT_OUT, UNPLAYABLE, Choices, read_list
from tapis.decks.lists.rows import SEPARATORS, split_rows
from tapis.decks.lists.writer import for_editing, for_spreadsheet
from tapis.decks.problems import Problem, Refused

SAMPLES = Path(__file__).parent.parent / "samples"
PAIRS = [("été", "summer"), ("cœur", "heart"), ("un demi", "0,5"), ("l’école", "the school")]
CLEAN = "\n".join(";".join(pair) for pair in PAIRS)


def pairs(text, **choices):
    return [(a.text, b.text) for a, b in read_list(text, Choices(**choices)).pairs.values()]


def notes(text, **choices):
    return [(n.row.line, n.remark.name) for n in read_list(text, Choices(**choices)).notes]


def problem(read, *given):
    with pytest.raises(Refused) as refusal:
        read(*given)
    return refusal.value.problem


@pytest.mark.parametrize("marker", ["•\t", "• ", "- ", "* ", "{}. ", "{}.\t", " {}) "])
@pytest.mark.parametrize("between", [" - ", " = ", " : ", " → ", " -> ", " => ", " / ", "    "])
def test_bullets_and_numbers_are_removed_with_a_note(marker, between):
    lines = [marker.format(n) + between.join(pair) for n, pair in enumerate(PAIRS, start=1)]
    text = "\n".join(["Mots", *lines])
    assert (pairs(text), notes(text)) == (PAIRS, [(1, "TITLE"), (2, "MARKERS")])


@pytest.mark.parametrize(
    "text",
    [
        "1. Mai;1er mai\n2. Mai;2 mai",
        "3. Mai = 3 mai\n9. Mai = 9 mai",
        "- 5 + 1 = -4\n- 2 + 1 = -1",
    ],
)
def test_a_face_may_begin_like_a_marker(text):
    assert [face[:3] for face, _ in pairs(text)] == [line[:3] for line in text.split("\n")]


def test_a_markdown_table():
    rows = [("Français", "Anglais"), ("---", ":---:"), *PAIRS]
    assert pairs("\n".join(f"| {one} | {other} |" for one, other in rows)) == PAIRS


@pytest.mark.parametrize("between", ["\t", "\t\t", ";", " ; ", ";\t", " - ", " – ", " = ", "="])
@pytest.mark.parametrize("above", ["", "Mots, à savoir : tous\n\n", "# un ; deux\n// trois\n"])
def test_any_separator_below_any_title(between, above):
    assert pairs(above + "\n".join(between.join(pair) for pair in PAIRS)) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(";", " : "),
        CLEAN.replace(";", "\xa0: "),
        CLEAN.replace("0,5", '"0,5"').replace(";", ","),
        "\n".join(f' "{one}" , "{other}" ' for one, other in PAIRS),
        "\n\n" + CLEAN.replace("\n", "\n\n;;\n \t\n"),
        CLEAN.replace("\n", ";;;\n"),
        ";" + CLEAN.replace("\n", "\n;"),
        CLEAN.replace(" ", " \xa0").replace("\n", " \t\n\u200b"),
        CLEAN.replace("é", "e\u0301"),
        "sep=;\n" + CLEAN,
        "Mots;;\nCM2;;\n;;\nFrançais;Anglais;\n" + CLEAN,
        "Vocabulaire ; semaine 3\n" + CLEAN,
        "Classe;CM2\n\nrecto;verso\n" + CLEAN,
        f"```csv\n{CLEAN}\n```",
        "\n".join(f"{n};{one};{other}" for n, (one, other) in enumerate(PAIRS, start=1)),
    ],
)
def test_untidy_lists_give_the_clean_deck(text):
    assert pairs(text) == PAIRS


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_any_unicode_and_line_end(encoding, end):
    assert decode((CLEAN + "\n").replace("\n", end).encode(encoding)) == (CLEAN, False)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-16-le"]
)
@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_short_lists_of_symbols_are_not_taken_for_another_encoding(encoding, end):
    for text in (
        "½;0,5\n¼;0,25",
        "€;euro\n£;livre\n¥;yen",
        "√4;2\n√9;3",
        "3×4;12\n5×6;30\n7×8;56",
        "H₂O;eau",
        "½;demi\nкот;chat",
        "猫;chat",
        "猫;ねこ\n犬;いぬ",
    ):
        content = (text + end).encode(encoding, "replace")
        assert decode(content).text == content.decode(encoding).rstrip()


def test_older_encodings_are_read_or_doubted():
    assert decode(CLEAN.encode("cp1252") + b"\x1a") == (CLEAN, True)
    mixed = decode("été;summer\n".encode() + "Noël;Christmas".encode("cp1252"))
    assert mixed.guessed and notes(mixed.text) == [(1, "GARBLED")]
    assert decode("½;demi\r\nкот;chat".encode()) == ("½;demi\nкот;chat", False)
    for wrong in ("été".encode("mac-roman"), "été".encode().decode("cp1252").encode()):
        assert notes(decode(wrong + b";summer").text) == [(1, "GARBLED")]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("cp1250", "kůň"),
        ("cp1251", "кот"),
        ("cp1256", "قطة"),
        ("gb18030", "小猫和狗"),
        ("cp932", "ねこ"),
    ],
)
def test_the_author_names_an_encoding_that_is_not_unicode(encoding, word):
    content = f"{word};chat\nb;c".encode(encoding)
    assert decode(content).guessed
    assert decode(content, encoding).text == f"{word};chat\nb;c"


@pytest.mark.parametrize(
    ("name", "count", "one"),
    [
        ("words.csv", 6, ("oui, merci", "yes, thanks")),
        ("numbers.tsv", 6, ("10 - 3", "7")),
        ("capitals.txt", 5, ("États-Unis", "Washington, D.C.")),
    ],
)
def test_samples(name, count, one):
    read = pairs(decode((SAMPLES / name).read_bytes()).text)
    assert len(read) == count and one in read


def test_examples_raise_no_doubt():
    for _, text in EXAMPLES.values():
        for reading in map(read_list, (text.fr, text.en)):
            assert (len(reading.pairs), reading.notes, len(reading.separators)) == (10, [], 1)


def test_what_is_left_out_or_doubted_has_its_line():
    text = f"# note\nMots\nmot;traduction\n{CLEAN}\n\nsoleil\na;b;c\n{'x' * 121};y\nlune - moon"
    text += "\nd;e\nf;g"
    assert notes(text) == [
        (1, "COMMENT"),
        (2, "TITLE"),
        (3, "HEADER"),
        (9, "ONE_FACE"),
        (10, "EXTRA_CELLS"),
        (11, "TOO_LONG"),
        (12, "UNCLEAR_CUT"),
    ]
    assert pairs(text)[4:7] == [("soleil", "soleil"), ("a", "b"), ("lune", "moon")]


def test_the_author_has_the_last_word():
    text = "pays;capitale\n" + CLEAN
    assert pairs(text, kept=("pays;capitale",)) == [("pays", "capitale"), *PAIRS]
    assert pairs(text, dropped=("été;summer",)) == PAIRS[1:]
    assert pairs("a;b;c\nd;e;f", columns=(2, 0)) == [("c", "a"), ("f", "d")]
    assert pairs("a, b\nc, d", separator="none") == [("a, b", "a, b"), ("c, d", "c, d")]


@pytest.mark.parametrize("first", ["pays;country", "#ff0000;rouge", "question;question", "5 €;a"])
def test_a_first_pair_is_not_taken_for_a_heading(first):
    assert pairs(f"{first}\n{CLEAN}") == [tuple(first.split(";")), *PAIRS]


def test_words_above_numbers_are_a_header():
    assert notes("à faire;ça fait\n2+2;4\n2+3;5\n1/2;0,5") == [(1, "HEADER")]


@pytest.mark.parametrize(
    ("text", "from_csv", "separators"),
    [
        ("10 - 3,7\n9 - 1,8", False, ["dash", "comma"]),
        ("10 - 3,7\n9 - 1,8", True, ["comma", "dash"]),
        ("1/2 = 0,5\n1/4 = 0,25\n2/2 = 1", True, ["equals", "comma"]),
        ("10 - 3,7\n9 - 1,8\n2 + 2,4", False, ["comma", "dash"]),
        ("Maths, CM2\n1/2 = 0,5\n1/4 = 0,25", False, ["equals", "comma"]),
        ("0,5\n0,25", False, ["none", "comma"]),
        ("2,4\n3,9", True, ["comma", "none"]),
        ("Paris, France\nRome\nOslo\nLima", False, ["none", "comma"]),
    ],
)
def test_a_doubtful_separator_names_its_rival(text, from_csv, separators):
    assert read_list(text, Choices(from_csv=from_csv)).separators == separators


def test_one_face_a_line_and_stray_quotes():
    assert pairs("soleil;\nlune;") == pairs("soleil\nlune") == [("soleil",) * 2, ("lune",) * 2]
    assert pairs("un\t1\n\t0,5\n\t0,25") == [("un", "1"), ("0,5", "0,5"), ("0,25", "0,25")]
    assert pairs('"a;b\nc;5" d\ne;f') == [('"a', "b"), ("c", '5" d'), ("e", "f")]
    assert read_list('"a\nb";c\nd;e').pairs == {
        1: (Face("a b"), Face("c")),
        3: (Face("d"), Face("e")),
    }


def test_limits_and_other_files():
    full = "".join(f"{'é' * LONGEST_FACE};{n}\n" for n in range(MOST_PAIRS))
    assert len(pairs(full + '"";""\n' * 100_000)) == MOST_PAIRS
    assert problem(read_list, full + "one;more") is Problem.TOO_MANY_PAIRS
    assert problem(read_list, "a;b\n" * 500_000) is Problem.TOO_MANY_PAIRS
    assert pairs(decode((CLEAN.replace("\n", ";" * 16_384 + "\n")).encode()).text) == PAIRS
    for content, expected in [
        (b"x" * (LARGEST_LIST + 1), Problem.LIST_TOO_LARGE),
        (b"PK\x03\x04" + bytes(LARGEST_LIST), Problem.WORKBOOK),
        (b"word " * 3000, Problem.LINE_TOO_LONG),
        (b"%PDF-1.7", Problem.DOCUMENT),
        (b"\x89PNG\r\n", Problem.PICTURE),
        (bytes(range(256)), Problem.BINARY),
        (bytes(range(1, 20)), Problem.BINARY),
        (b"chien\0;dog\nchat;cat\n", Problem.BINARY),
        (codecs.BOM_UTF8 + b" \r\n", Problem.EMPTY),
    ]:
        assert problem(decode, content) is expected


BITS = [*"\t;,|\"'=+-@#/:\n 1aé", " - ", "Face 1", "Face 2", "sep=", "recto", "verso", "```", "😀"]
scraps = st.lists(st.sampled_from(BITS) | st.characters(codec="utf-8"), max_size=6).map("".join)
faces = scraps.map(tidy).filter(bool).map(Face)


@settings(max_examples=300)
@given(st.lists(st.tuples(faces, faces), min_size=1, max_size=5))
@example([(Face("recto"), Face("verso")), (Face("'=1"), Face("# a,=b")), (Face("-3"), Face('"'))])
def test_a_written_list_reads_back_and_runs_no_formula(deck):
    for text in (for_editing(deck), for_spreadsheet(deck, ";"), for_spreadsheet(deck, ",")):
        assert list(read_list(decode(text.encode()).text).pairs.values()) == deck
    for row in csv.reader(io.StringIO(for_spreadsheet(deck, ","))):
        assert len(row) == 2 and not any(cell.startswith(tuple("=+-@")) for cell in row)


@settings(max_examples=300)
@given(
    st.binary(max_size=60) | st.lists(scraps, max_size=12).map(lambda s: "\n".join(s).encode()),
    st.sampled_from([None, *SEPARATORS]),
)
def test_any_content_is_refused_or_has_every_row_accounted_for(content, separator):
    try:
        text = decode(content).text
    except Refused:
        return
    reading = read_list(text, Choices(separator))
    left_out = [note.row.line for note in reading.notes if note.remark in LEFT_OUT + UNPLAYABLE]
    lines = [row.line for row in split_rows(text, reading.separators[0])]
    reshaped = read_declarations(text).lines or "\n" not in text or re.search("\n\\s*[\n:]", text)
    assert reshaped or sorted([*reading.pairs, *left_out]) == lines
    for face in (face for pair in reading.pairs.values() for face in pair):
        assert 0 < len(face.text) <= LONGEST_FACE and tidy(face.text) == face.text
