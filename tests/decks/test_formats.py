"""Links, deck files and the library: what version 1 wrote must open in every later release."""

import base64
import json
import random
import sys
import zlib
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis import saves
from tapis.decks import deck_file, link, qr_code
from tapis.decks.deck import LONGEST_FACE, LONGEST_NAME, MOST_PAIRS, Deck, Face, read_deck
from tapis.decks.drafts import Draft, draft_of
from tapis.decks.editing import Editing
from tapis.decks.library import free_name, read_library, write_library
from tapis.decks.problems import Problem, Refused
from tapis.memory.matching import Matching
from tapis.school.handout import Handout
from tapis.slots import Storage
from tests.visits import Browser

LINK_1 = (
    "#deck=eNqrVipLLSrOzM9TsjLUUcpLzE1VslI63FlyeKWSjlJBYmZRsZJVdLSSkbYRkG-iFKsTrWSobQxnJx-dXFoE"
    "5N1sutlyY4VSbGwtACySGuY"
)
LINKED = Deck(
    "Été", ((Face("2+2"), Face("4")), (Face("1+3"), Face("4")), (Face("cœur"), Face("قلب")))
)
FILE_1 = (Path(__file__).parent.parent / "samples/version-1.memory.json").read_bytes()
FILE_2 = (
    b'{"version":2,"format":"tapis-vert-deck","name":"Sons","pairs":[["chat","cat"],'
    b'[{"name":"miaou","sound":"7b","from_file":true},"meow"]],"languages":["fr-FR","en-GB"],'
    b'"heard":1,"pictures":{},"sounds":{"7b":"data:audio/ogg;base64,T2dnUw=="}}'
)
LIBRARY_1 = r"""{"version":1,"decks":[{"key":"00ff","name":"Mots",
    "pairs":[[{"name":"un chat","picture":"5f3a"},"cat"]],
    "list":"recto;x;verso\nchien;x;dog\nlune;x;moon","separator":"semicolon","columns":[0,2],
    "kept":["recto;x;verso"],"dropped":["lune;x;moon"],"from_csv":false}]}"""


def outcome(read, source):
    try:
        return read(source)
    except Refused as refused:
        return refused.problem


def fragment(content):
    return "#deck=" + base64.urlsafe_b64encode(zlib.compress(content.encode())).decode()


def file_with(**changes):
    return json.dumps(json.loads(FILE_1) | changes).encode()


def test_a_version_1_link_opens_even_after_an_email():
    folded = LINK_1[:50].replace("=", "%3D") + "%0A%20" + LINK_1[50:] + ")."
    assert link.read_fragment(LINK_1) == link.read_fragment(folded) == LINKED


def test_a_link_cut_anywhere_says_so():
    cuts = {outcome(link.read_fragment, LINK_1[:end]) for end in range(5, len(LINK_1))}
    assert cuts == {Problem.LINK_CUT_OFF}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('{"version":4}', Problem.LINK_NEWER),
        ('{"version":1,"name":"","pairs":[["a","b"]]}', Problem.LINK_DAMAGED),
        ('{"version":1,"name":"","pairs":[["a","b"],["c","\\u200b"]]}', Problem.LINK_DAMAGED),
        (
            '{"version":1,"name":"","pairs":[["a","b"],["c",{"name":"d","picture":"5f"}]]}',
            Problem.LINK_DAMAGED,
        ),
        ("[" * 100_000, Problem.LINK_DAMAGED),
        (" " * 20_000_000, Problem.LINK_TOO_LARGE),
    ],
    ids=["newer", "one pair", "blank face", "picture", "deep", "large"],
)
def test_a_link_is_refused_with_its_reason(content, problem):
    assert outcome(link.read_fragment, fragment(content)) is problem


def test_the_largest_deck_fits_in_a_link_and_pictures_do_not():
    chance = random.Random(1)

    def face():
        return Face("".join(chr(0x20000 + chance.randrange(40_000)) for _ in range(LONGEST_FACE)))

    deck = Deck("😀" * LONGEST_NAME, tuple((face(), face()) for _ in range(MOST_PAIRS)))
    assert link.read_fragment(link.write_fragment(deck)) == deck
    assert outcome(link.write_fragment, deck_file.read_file(FILE_1)[0]) is Problem.HAS_PICTURES


def test_a_version_1_file_opens_and_is_written_in_the_current_version():
    deck, pictures = deck_file.read_file(FILE_1)
    pairs = ((Face("bleu"), Face("blue")), (Face("carré rouge", "5f3a"), Face("red")))
    assert deck == Deck("Couleurs", pairs) == draft_of(deck).deck()
    assert deck_file.write_file(deck, pictures) == FILE_1.strip().replace(b":1,", b":3,", 1)


@pytest.mark.parametrize(
    "picture",
    [
        "images/carte1.png",
        "blob:5f3a",
        "data:image/svg+xml;base64," + base64.b64encode(b"<svg/>").decode(),
        "data:image/png;base64," + base64.b64encode(b"<svg/>").decode(),
        "data:image/png;base64,iVBORw0KGgo=é",
        None,
    ],
)
def test_a_file_holds_only_embedded_rasters(picture):
    content = file_with(pictures={"5f3a": picture})
    assert outcome(deck_file.read_file, content) is Problem.FILE_DAMAGED


def test_a_file_is_refused_with_its_reason(monkeypatch):
    assert outcome(deck_file.read_file, file_with(version=4)) is Problem.FILE_NEWER
    assert outcome(deck_file.read_file, FILE_1[:-30]) is Problem.FILE_DAMAGED
    assert outcome(deck_file.read_file, b'{"a":1}') is Problem.NOT_A_DECK_FILE
    monkeypatch.setattr(deck_file, "LARGEST_FILE", 100)
    assert outcome(deck_file.read_file, FILE_1) is Problem.FILE_TOO_LARGE


def test_a_file_over_a_limit_names_that_limit():
    def picture(size):
        return {
            "5f3a": "data:image/png;base64," + base64.b64encode(b"\x89PNG" + bytes(size)).decode()
        }

    for changes, problem in [
        ({"pairs": [["a", "b"]] * 1001}, Problem.TOO_MANY_PAIRS),
        ({"pairs": [["a" * 121, "b"]]}, Problem.TEXT_TOO_LONG),
        ({"name": "a" * 61}, Problem.TEXT_TOO_LONG),
        ({"pictures": picture(2 * 2**20)}, Problem.MEDIA_TOO_LARGE),
    ]:
        assert outcome(deck_file.read_file, file_with(**changes)) is problem
    pictures = picture(2 * 2**20 - 4)
    assert deck_file.read_file(file_with(pictures=pictures))[1] == pictures


def test_version_2_holds_languages_and_sounds():
    deck, media = deck_file.read_file(FILE_2)
    pairs = ((Face("chat"), Face("cat")), (Face("miaou", sound="7b", from_file=True), Face("meow")))
    assert deck == Deck("Sons", pairs, ("fr-FR", "en-GB"), 1) == draft_of(deck).deck()
    assert deck_file.write_file(deck, media) == FILE_2.replace(b":2,", b":3,", 1)
    library = {"key": draft_of(deck)}
    assert read_library(saves.parse(saves.dump(2, write_library(library)), 2)) == library
    spoken = LINKED._replace(languages=("", "ar"))
    assert link.read_fragment(link.write_fragment(spoken)) == spoken
    assert link.read_linked(link.write_fragment(LINKED), lambda data: data["version"]) == 3
    assert outcome(link.write_fragment, deck) is Problem.HAS_PICTURES
    for old, new in [(b"data:audio/ogg;base64,", b"sound.ogg?"), (b'"en-GB"', b'""')]:
        assert outcome(deck_file.read_file, FILE_2.replace(old, new)) is Problem.FILE_DAMAGED


def test_a_qr_code_holds_a_link_up_to_its_limit():
    url = "https://example.org/#" + "x" * (qr_code.LONGEST_LINK - 21)
    assert qr_code.qr_picture(url).startswith("data:image/svg+xml")
    assert qr_code.qr_picture(url + "x") is None


def test_a_version_1_library_opens():
    library = read_library(saves.parse(LIBRARY_1, 1))
    faces = [face.text for pair in library["00ff"].deck().pairs for face in pair]
    assert faces == ["recto", "verso", "chien", "dog", "un chat", "cat"]
    assert read_library(saves.parse(saves.dump(2, write_library(library)), 2)) == library


@pytest.mark.parametrize(
    ("text", "before", "edited"),
    [
        ("go - went - gone\ndo - did - done", ("go", "went - gone"), ("go", "went")),
        ("il/elle\nle/la\nun/une", ("il/elle", "il/elle"), ("il", "elle")),
    ],
)
def test_a_version_1_list_keeps_its_pairs_until_it_is_edited(text, before, edited):
    data = json.loads(LIBRARY_1)
    data["decks"][0] |= {"list": text, "separator": None, "columns": None}
    (draft,) = read_library(data).values()
    assert draft.deck().pairs[0] == tuple(map(Face, before))
    assert draft.with_text(text + "\n").deck().pairs[0] == tuple(map(Face, edited))


@pytest.mark.parametrize(
    ("text", "before", "edited"),
    [
        ("a,b; c,d\ne,f; g,h", [("a,b", "c,d"), ("e,f", "g,h")], [("a", "b; c"), ("e", "f; g")]),
        ("a = b\n---\nc = d", [("a", "b"), ("---",) * 2, ("c", "d")], [("a", "b"), ("c", "d")]),
        ("a;b;;c;d", [("a", "b")], [("a", "b"), ("c", "d")]),
    ],
)
def test_a_version_2_list_keeps_its_pairs_until_it_is_edited(text, before, edited):
    def texts(draft):
        return [(one.text, other.text) for one, other in draft.reading().pairs.values()]

    data = json.loads(LIBRARY_1)
    data["decks"][0] |= {"list": text, "separator": None, "columns": None, "as_before": False}
    (draft,) = read_library(json.loads(json.dumps(write_library(read_library(data))))).values()
    assert (texts(draft), texts(draft.with_text(text + "\n"))) == (before, edited)


def test_a_version_3_deck_is_migrated_once_and_keeps_its_pairs_until_it_is_edited():
    text, storage = "1,pomme,apple\n1,poire,pear\n2,prune,plum", Storage()
    deck = json.loads(LIBRARY_1)["decks"][0] | {"list": text, "separator": None, "columns": None}
    deck |= {"pairs": [], "as_before": False, "as_version_2": False}
    storage.put("memory.library", saves.dump(3, {"decks": [deck]}))
    editing = Editing(Browser(storage).visit())
    editing.migrate({editing.draft: editing.draft.settled()})
    stored = json.loads(storage.get("memory.library"))
    assert (stored["version"], "to_migrate" in stored["decks"][0]) == (4, False)

    with patch.dict(sys.modules, {"tapis.decks.old_lists.migration": None}):
        editing = Editing(Browser(storage).visit())
        editing.change(editing.draft._replace(name="Fruits"))
        editing.settle()
        shown = [*editing.draft.reading().pairs.values()]
        assert shown[0] == editing.draft.deck().pairs[0] == (Face("1"), Face("pomme"))
        editing.change(editing.draft.with_text(text + "\n"))
        assert editing.draft.deck().pairs[0] == (Face("pomme"), Face("apple"))


def test_a_link_gives_the_whole_deck_unless_the_teacher_chooses():
    twelve, forty = (Handout.usual(LINKED._replace(pairs=LINKED.pairs[:1] * n)) for n in (12, 40))
    assert (twelve.page("#d"), twelve.sizes) == ("memory.html?pairs=12#d", [2, 3, 6, 8, 10, 12])
    assert (forty.page("#d"), forty.sizes[-1]) == ("lesson.html#d", 32)


def test_a_long_name_stays_distinct():
    name = "é" * LONGEST_NAME
    assert free_name(name + "s", [name]) == name[:-4] + " (2)"


def test_faces_spelled_differently_look_the_same():
    deck = read_deck({"name": "", "pairs": [["a", "été  1"], ["b", " e\u0301te\u0301\xa01\u200f"]]})
    assert Matching(list(deck.pairs)).motifs == [1, 2, 3, 2]


@given(st.integers(6, len(LINK_1)), st.integers(0, 5), st.text(max_size=3))
def test_a_damaged_link_never_gives_another_deck(at, lost, added):
    result = outcome(link.read_fragment, LINK_1[:at] + added + LINK_1[at + lost :])
    assert result == LINKED or isinstance(result, Problem)


@given(st.integers(0, len(FILE_1)), st.integers(0, 5), st.binary(max_size=3))
def test_a_damaged_file_gives_a_deck_or_a_reason(at, lost, added):
    result = outcome(deck_file.read_file, FILE_1[:at] + added + FILE_1[at + lost :])
    assert isinstance(result, Problem) or set(result[1]) <= set(result[0].pictures)


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "picture", "5f3a"]), inner)
    ),
    max_leaves=6,
)


@given(st.sampled_from(list(json.loads(FILE_1))), junk)
def test_any_value_in_a_file_or_a_link_gives_a_deck_or_a_reason(name, value):
    assert isinstance(outcome(deck_file.read_file, file_with(**{name: value})), tuple | Problem)
    content = json.dumps({"version": 1, "name": "", "pairs": [["a", "b"]] * 2} | {name: value})
    assert isinstance(outcome(link.read_fragment, fragment(content)), Deck | Problem)


@given(st.sampled_from([*json.loads(LIBRARY_1)["decks"][0], "seen"]), junk)
def test_any_value_in_the_library_gives_a_deck_or_is_damage(name, value):
    data = json.loads(LIBRARY_1)
    data["decks"][0][name] = value
    try:
        (draft,) = read_library(data).values()
    except saves.Damaged:
        return
    assert isinstance(draft.deck(), Deck)


@given(st.lists(st.text('ab;= \t"é', max_size=7), max_size=8).map("\n".join))
def test_the_stored_pairs_are_exactly_those_that_were_read(text):
    saved = saves.dump(4, write_library({"key": Draft("", text).settled()}))
    (stored,) = read_library(saves.parse(saved, 4)).values()
    assert stored.seen and stored.pairs() == Draft("", text).reading().pairs
