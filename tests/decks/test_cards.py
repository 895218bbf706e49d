"""How texts are laid out on cards, and which voice says them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis.decks.deck import tidy
from tapis.decks.lettering import LINE_HEIGHT, letter, shape_for
from tapis.decks.voices import Voice, best_voice


def width_of(text):
    return 0.56 * len(text)


def lines(text, shape=1):
    return [line.replace("\xa0", " ") for line in letter([text], width_of, shape)[0].lines]


@pytest.mark.parametrize(
    ("text", "shape", "expected"),
    [
        ("environnement", 1.5, ["environnement"]),
        ("environnementale", 1, ["environne-", "mentale"]),
        ("anticonstitutionnellement", 1.5, ["anticonstitu-", "tionnellement"]),
        ("arrière-grand-père", 1.5, ["arrière-", "grand-père"]),
        ("12 × 12", 1, ["12 × 12"]),
        ("1 000 000 000", 1, ["1 000 000 000"]),
        ("Ça va ?", 1, ["Ça", "va ?"]),
        ("我喜欢学习中文。", 1, ["我喜欢学", "习中文。"]),
    ],
)
def test_a_word_is_whole_or_hyphenated(text, shape, expected):
    assert lines(text, shape) == expected


def test_sizes_stay_close_and_words_get_wider_cards():
    texts = ["a", "chat", "environnement", "un arc-en-ciel"]
    assert (shape_for(["7 × 8", "56"], width_of), shape_for(texts, width_of)) == (1, 1.5)
    sizes = [card.size for card in letter(texts, width_of, 1.5)]
    assert max(sizes) <= 1.401 * min(sizes)


@given(st.text(max_size=120).map(tidy) | st.text("aeb -'1", max_size=120).map(tidy))
def test_any_text_is_all_there_and_inside_its_card(text):
    (card,) = letter([text], width_of, 1.3)
    letters = str.maketrans("", "", " \xa0-")
    assert "".join(card.lines).translate(letters) == text.translate(letters)
    assert len(card.lines) * LINE_HEIGHT * card.size < 1
    assert max(map(width_of, card.lines)) * card.size < 1.3


def test_a_voice_on_the_device_comes_first_then_the_country():
    voices = [Voice("en-GB", False), Voice("en-US", True), Voice("en_GB", True), Voice("fi", False)]
    assert [best_voice(voices, tag) for tag in ("en-GB", "en-AU", "fi-FI", "fil")] == [
        2,
        1,
        3,
        None,
    ]


@pytest.mark.parametrize(
    "poor",
    [
        "eSpeak English (Great Britain)",
        "Albert Albert",
        "Bulles com.apple.speech.synthesis.voice.Bubbles",
        "Grand-mère com.apple.eloquence.en-GB.Grandma",
        "Eddy (Anglais (R.-U.))",
    ],
)
def test_a_poor_voice_is_the_last_resort(poor):
    voices = [Voice("en-GB", True, True, poor), Voice("en-US", False, True, "Florence")]
    assert (best_voice(voices, "en-GB"), best_voice(voices[:1], "en-GB")) == (1, 0)
