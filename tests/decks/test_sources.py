"""Lists as other programs export them.

`samples/lists` holds small files, written for these tests in the shapes of published lists, with
their model-labelled pairs. `or_a_note` marks a file that is ambiguous.
"""

import json
from pathlib import Path

import pytest

from tapis.decks.deck import Deck, Face
from tapis.decks.drafts import draft_of
from tapis.decks.lists.decoding import as_list, decode
from tapis.decks.lists.reader import Choices, read_list
from tapis.decks.lists.writer import for_spreadsheet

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
    content = (LISTS / name).read_bytes().replace(b"\r\n", b"\n").replace(b"\n", end)
    text, guessed = decode(content, EXPECTED[name].get("encoding"))
    assert guessed == decode(content).guessed == ("encoding" in EXPECTED[name])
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
    assert read_list(text).separators == ["dash", "semicolon"]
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


def test_more_lone_lines_than_pairs_each_get_a_note():
    text = (LISTS / "long-definitions.txt").read_text("utf-8")
    assert notes(text) == [(line, "ONE_FACE") for line in (2, 3, 5, 6, 8, 9)]


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("a,fast; quick,adj,1\nb,glad; happy,adj,2\nc,big; tall,adj,3", "comma"),
        ("a,b,c,d\ne,f;g,h,i\nj,k;l;m,n,o\np,q;r,s,t", "comma"),
        ("oui, merci; yes, thanks\nnon, merci; no, thanks", "semicolon"),
        ("un demi;0,5\nun quart;0,25;x\nun dixième;0,1", "semicolon"),
        ("| a   | b   |\n| c   |     |\n| e   | f   |", "bar"),
        ("a, b\tc, d\ne, f\t\tg, h\ni, j\tk, l", "tab"),
    ],
)
def test_the_separator_gives_the_most_regular_rows(text, separator):
    assert read_list(text).separators[0] == separator


@pytest.mark.parametrize(
    ("sign", "name"), [("/", "slash"), ("-", "dash"), (":", "colon"), (" ", "spaces")]
)
def test_a_chosen_separator_needs_no_spaces_around_it(sign, name):
    assert pairs(WORDS.replace(";", sign), separator=name) == pairs(WORDS)


@pytest.mark.parametrize("rule", ["---", "***", "- - -", "=====", "___", "---;"])
def test_a_line_drawn_across_is_no_card(rule):
    assert pairs(WORDS.replace("\n", f"\n{rule}\n", 1)) == pairs(WORDS)


def test_markdown_gives_its_tables_and_says_that_the_rest_is_left_out():
    text = (LISTS / "tables-amid-prose.md").read_text("utf-8")
    assert notes(text) == [(1, "TABLES_ONLY"), (12, "HEADER"), (19, "HEADER")]
    table = "a|b\n-|-\n2*3*4|[x](y.md)\n`a \\| b`|un<br>deux &amp; <b>"
    assert pairs(table) == [["2*3*4", "x"], ["a | b", "un deux & <b>"]]


def test_a_first_row_of_another_kind_and_a_repeated_line_get_a_note():
    assert notes("russe;sens\nкот;chat\nдом;maison\nсад;jardin") == [(1, "MAYBE_HEADER")]
    assert notes(f"{WORDS}\ncheval;horse") == [(4, "REPEATED")]
    assert notes(f"{WORDS}\ncheval;horse", kept=("cheval;horse",)) == []
    assert pairs(f"recto;verso\n{WORDS}\nrecto;verso\na;b") == [*pairs(WORDS), ["a", "b"]]


@pytest.mark.parametrize(
    "text",
    [
        "cheval;horse;;nuage;cloud\nfraise;strawberry;;;",
        "Mot;Traduction;Mot;Traduction\ncheval;horse;nuage;cloud\nfraise;strawberry",
    ],
)
def test_two_blocks_side_by_side_give_all_their_words(text):
    assert pairs(text) == pairs(WORDS)
    assert notes(text)[-1][1] == "BLOCKS"


def test_titles_of_two_cells_above_a_wide_table():
    text = (LISTS / "lower-case-header.csv").read_text("utf-8")
    assert pairs(f"Class report\nMade on,Monday\n\n{text}") == pairs(text)


FRUIT = [["pomme", "apple"], ["poire", "pear"], ["prune", "plum"], ["figue", "fig"]]


@pytest.mark.parametrize("sign", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("header", "labels", "row"),
    [
        ("", "1|1|2|2", "{0},{1},{2}"),
        ("", "3|3|3|3", "{0},{1},{2}"),
        ("", "2|1|2|3", "{0},{1},{2}"),
        ("", "A1|A1|A2|B1", "{0},{1},{2}"),
        ("", "Unité 1|Unité 1|Unité 2|Unité 2", "{0},{1},{2},un exemple"),
        ("", "Fruits|Fruits|Desserts|Desserts", "{0},{1},{2}"),
        ("", "U1||U2|", "{0},{1},{2}"),
        ("", "1.1|1.1|1.2|1.2", "A1,{0},{1},{2}"),
        ("", "A1|A1|A2|B1", "{1},{0},{2}"),
        ("Leçon,Français,Anglais", "4|7|9|12", "{0},{1},{2}"),
        ("Français,Niveau,Anglais", "1|2|1|1", "{1},{0},{2}"),
    ],
)
def test_a_column_of_levels_or_units_is_no_face(header, labels, row, sign):
    rows = [row.format(label, *pair) for label, pair in zip(labels.split("|"), FRUIT, strict=True)]
    text = "\n".join([header, *rows]).replace(",", sign)
    assert pairs(text) == FRUIT and (2, "LABELS") in notes(text)
    assert pairs(text, columns=(0, 1))[0] == rows[0].split(",")[:2]


@pytest.mark.parametrize(
    "text",
    [
        "7;8;56\n7;9;63\n7;6;42\n7;7;49",
        "10;dix;ten\n20;vingt;twenty\n30;trente;thirty",
        "voler;fly;un oiseau vole\nvoler;steal;il vole\nmouche;fly;la mouche\nmer;sea;la mer",
        "chien;4;un animal\nchat;4;un félin\npoule;2;un oiseau\noie;2;une volaille",
        "1;impair\n1;un\n2;pair\n2;deux",
    ],
)
def test_a_first_column_that_only_looks_like_labels_is_a_face(text):
    assert pairs(text) == [line.split(";")[:2] for line in text.split("\n")]


@pytest.mark.parametrize(
    "headers",
    [
        "french,english\nFrench,British English",
        "Recto,Verso\nFrançais,Anglais",
        "fr,en\nfr-FR,en-GB",
        "Mot,Traduction\n(au singulier),(sans article)",
        "Question,Réponse\nMot en français,Mot en anglais",
    ],
)
def test_a_second_header_is_no_card_unless_it_is_kept(headers):
    text = "\n".join([headers, *map(",".join, FRUIT)])
    assert (pairs(text), notes(text)) == (FRUIT, [(1, "HEADER"), (2, "HEADER")])
    assert pairs(text, kept=(headers.split("\n")[1],))[1:] == FRUIT


@pytest.mark.parametrize("first", ["pays,country", "le mot,the word", "la question,the question"])
def test_a_first_pair_may_be_a_word_that_headers_use(first):
    text = "\n".join(["Français,Anglais", first, *map(",".join, FRUIT)])
    assert pairs(text) == [first.split(","), *FRUIT]
