"""Emoji and photos on the words of a deck. The names are the real ones, which set-up fetches."""

import json
from pathlib import Path

import pytest

from tapis import saves
from tapis.decks import deck_file, link
from tapis.decks.deck import BESIDE, INSTEAD, Face
from tapis.decks.drafts import Draft, draft_of, read_draft, write_draft
from tapis.decks.emoji import Emojis
from tapis.lessons.assignment import Assignment
from tapis.lessons.words import Words
from tapis.lessons.writing import questions_of

NAMES = Path(__file__).parents[2] / "runtime/emoji"
PLAIN = Draft("Bêtes", "chien ; dog\nchat ; cat\nloup ; wolf")
DOG, CAT = Face("chien", emoji="🐕", illustration=BESIDE), Face("chat", "5f", illustration=BESIDE)


def emojis(language):
    return Emojis(json.loads((NAMES / f"{language}.json").read_bytes()))


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("fr", ["Le chien", "l’œuf", "des chats", "cheval (m.)", "animal", "a"], "🐕|🥚|🐈|🐎||"),
        ("en", ["a dog", "bunny; rabbit", "chien"], "🐕|🐇|"),
        ("de", ["der Hund"], "🐕"),
    ],
)
def test_only_a_name_is_proposed(language, words, expected):
    assert "|".join(map(emojis(language).named, words)).replace("\ufe0f", "") == expected


def test_a_search_puts_the_name_first_and_finds_keywords():
    french = emojis("fr")
    assert french.names[french.search("elephant")[0]] == "éléphant"
    assert "🍎" in french.search("la pomme") and french.search("zzzz") == french.search("") == []


def test_an_illustration_is_no_extra_pair_and_goes_wherever_it_fits():
    draft = PLAIN._replace(illustrations=(DOG, CAT))
    deck = draft.deck()
    assert ([one for one, _ in deck.pairs], Words(deck).tag) == (
        [DOG, CAT, Face("loup")],
        Words(PLAIN.deck()).tag,
    )
    assert read_draft(saves.parse(saves.dump(4, write_draft(draft)), 4)) == draft
    assert draft_of(deck_file.read_file(deck_file.write_file(deck, {}))[0]) == draft
    linked = link.read_fragment(link.write_fragment(deck.without_photos))
    assert [one for one, _ in linked.pairs] == [DOG, Face("chat"), Face("loup")]


def test_an_emoji_in_its_words_place_asks_for_that_word():
    deck = Draft("", "chien\nchat", illustrations=(DOG._replace(illustration=INSTEAD),)).deck()
    (question,) = questions_of(Assignment(deck)).values()
    assert (question.asked.emoji, question.accepted) == ("🐕", ["chien"])
