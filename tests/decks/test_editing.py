"""The editor's library, with two tabs, a full storage and slow pictures."""

from itertools import count

import pytest

from tapis.decks import drafts
from tapis.decks.deck import Face
from tapis.decks.drafts import Draft
from tapis.decks.editing import Editing
from tapis.decks.library import labels, library_slot
from tapis.slots import Storage
from tests.visits import Browser

KEYS = count()
CAT, DOG = Face("IMG 1", "c1", from_file=True), Face("dog", "d1", from_file=True)


class SmallStorage(Storage):
    room = 1_000_000

    def put(self, key, value):
        return len(value or "") <= self.room and super().put(key, value)


@pytest.fixture
def storage():
    return SmallStorage()


def tab(storage):
    return Editing(Browser(storage).visit()._replace(new_seed=lambda: f"k{next(KEYS):06}"))


def texts(editing):
    return sorted(draft.text for draft in editing.library.values())


def write(editing, text):
    editing.change(editing.draft.with_text(text))


def adding(face):
    return lambda draft: draft.with_pictures(len(draft.pictures), (face, face))


def test_a_tab_follows_another_and_two_edits_at_once_are_both_kept(storage):
    one = tab(storage)
    write(one, "a;b")
    other = tab(storage)
    write(other, "a;c")
    one.follow_other_tabs()
    assert one.draft.text == "a;c"
    write(other, "a;d")
    later = one.hold()
    write(one, "a;e")
    later(adding(CAT))
    assert texts(tab(storage)) == ["a;d", "a;e"]
    assert (one.draft.text, one.draft.media) == ("a;e", ["c1"])


def test_a_deck_that_does_not_fit_stays_in_the_menu_and_only_it_has_the_warning(storage):
    storage.room, large = 600, "x;y\n" * 200
    one = tab(storage)
    write(one, "a;b")
    small = one.key
    one.add(Draft("Large", large))
    assert not one.is_kept
    tab(storage).add(Draft("Other", "c;d"))
    one.follow_other_tabs()
    assert texts(one) == ["a;b", "c;d", large] and not one.is_kept
    one.open(small)
    assert one.is_kept
    write(one, "a;z")
    assert one.is_kept and texts(tab(storage)) == ["a;z", "c;d"]
    storage.room = 5000
    write(one, "a;b")
    assert texts(tab(storage)) == ["a;b", "c;d", large]


def test_with_blocked_storage_decks_last_as_long_as_the_tab(storage):
    storage.room = -1
    one = tab(storage)
    one.add(Draft("A", "a;b"))
    one.add(Draft("B", "c;d"))
    one.delete()
    assert texts(one) == ["a;b"] and not one.is_kept
    one.undo()
    assert texts(one) == ["a;b", "c;d"]


def test_slow_pictures_go_to_their_own_deck_and_each_is_kept_as_it_comes(storage):
    one = tab(storage)
    first, later = one.key, one.hold()
    one.add(Draft("Other", "a;b"))
    later(adding(CAT))
    assert library_slot(storage).load()[first].deck().pictures == ["c1"]
    later(adding(DOG))
    assert (
        library_slot(storage).load()[first].deck().pictures == ["c1", "d1"]
        and one.draft.pictures == ()
    )
    one.open(first)
    one.delete()
    later(adding(CAT))
    assert first not in library_slot(storage).load()


def test_deletions_and_crops_are_undone_in_order(storage):
    one = tab(storage)
    draft = Draft("Pets", pictures=((CAT, CAT), (DOG, Face("chien")))).settled()
    one.add(draft)
    one.crop("dog", "d1", "d2")
    one.delete_pair(0)
    assert one.draft.media == ["d2"]
    one.delete()
    assert [undo.media for undo in one.undos] == [["d1"], ["c1"], ["d2"]]
    for _ in range(3):
        one.undo()
    assert [each._replace(edits=()) for each in tab(storage).library.values()] == [draft]


def test_a_second_picture_keeps_the_text_typed_beside_the_first():
    draft = Draft(pictures=((CAT, Face("le chat")),)).with_second(CAT, DOG)
    assert draft.pictures == ((CAT, Face("le chat", "d1")),)


def test_a_files_name_is_no_caption_until_its_author_takes_it():
    assert [face.caption for face in (CAT, DOG, Face("IMG 2034", "v1"))] == ["", "", ""]
    assert drafts.renamed((DOG, DOG), 0, "Rex")[1].caption == "Rex"
    named = Draft(pictures=((CAT, CAT), (DOG, DOG))).paired_with_names()
    assert named.pictures == ((CAT, CAT), (Face("dog", "d1"), Face("dog")))


def test_unnamed_decks_are_told_apart(storage):
    one = tab(storage)
    for text in ("a;b\nc;d", "a;b\ne;f", "x;y"):
        one.open(None)
        write(one, text)
    assert list(labels(one.library).values()) == ["a;b…", "a;b… (2)", "x;y…"]


def test_finding_the_deck_in_play_reads_no_list(storage, monkeypatch):
    one = tab(storage)
    for n in range(30):
        one.add(Draft(f"Week {n}", f"a{n};b\nc;d{n}"))
    wanted = list(one.library)[7]
    deck, read, reader = library_slot(storage).load()[wanted].deck(), [], drafts._read_list
    monkeypatch.setattr(drafts, "_read_list", lambda *given: read.append(given) or reader(*given))
    assert one.key_of(deck) == wanted and read == []
    assert one.key_of(deck._replace(languages=("fr", "en"))) is None


def test_a_long_list_is_read_when_it_is_shown_and_only_by_the_tab_that_changed_it(storage):
    one = tab(storage)
    write(one, "".join(f"mot {n};word {n}\n" for n in range(300)))
    other = tab(storage)
    other.settle()
    assert library_slot(storage).load()[one.key].seen is None
    one.settle()
    assert library_slot(storage).load()[one.key].seen.startswith(";\n1\n2\n")
    assert len(tab(storage).library) == 1


@pytest.mark.parametrize(
    "padding", ["", "".join(f"\nmot {n} ; word {n}" for n in range(300))], ids=len
)
@pytest.mark.parametrize(
    ("steps", "illustrated"),
    [
        (["lchien ; dog", "lechien ; dog", "le chien ; dog"], ["le chien"]),
        (["le chien ; the dog"], ["le chien"]),
        ([" ; dog", "t ; dog", "toutou ; dog"], ["toutou"]),
        (["loup ; wolf\nle chien ; dog"], ["le chien"]),
        (["chien ; dog\nchienne ; bitch"], ["chien"]),
        (["pomme ; apple"], []),
        (["", "chien ; dog"], ["chien"]),
    ],
)
def test_an_edited_word_keeps_its_picture(storage, steps, illustrated, padding):
    rest, one = "\nchat ; cat\nâne ; donkey" + padding, tab(storage)
    one.add(Draft("", "chien ; dog" + rest))
    one.illustrate(0, (Face("chien", "d1", illustration="beside"),))
    for step in steps:
        write(one, step + rest)
    one.settle()
    draft = tab(storage).draft
    assert [word.text for word, _ in draft.deck().pairs if word.picture == "d1"] == illustrated
    assert len(draft.illustrations) == 1
