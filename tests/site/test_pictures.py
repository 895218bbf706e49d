"""The committed pictures: all there, the right size, distinct, light, and well named."""

from pathlib import Path

import pytest
from PIL import Image

from tapis.card_names import card_name
from tapis.memory.themes import THEMES
from tools.pictures.cards import PIPS
from tools.pictures.motifs import CLASSIC

ROOT = Path(__file__).resolve().parents[2]
IMAGES = ROOT / "images"
BUDGET = 900_000
SIZES = {
    **{f"images/{n}.png": (300, 420) for n in range(1, 53)},
    **{f"images/carte{n}.png": (360, 360) for n in range(1, 33)},
    **{f"images/animals/{n}.png": (360, 360) for n in range(1, 33)},
    **{f"images/en/{n}.png": (300, 420) for n in range(1, 53) if n % 13 in (0, 11, 12)},
    "images/computer.png": (360, 360),
    "images/fondcarte.png": (420, 420),
    "images/icon-192.png": (192, 192),
    "images/icon-512.png": (512, 512),
    "images/favicon.png": (64, 64),
}


def test_every_picture_is_an_opaque_palette_png_of_its_size() -> None:
    for name, size in SIZES.items():
        with Image.open(ROOT / name) as picture:
            assert (picture.format, picture.mode, picture.size) == ("PNG", "P", size), name
            assert not picture.has_transparency_data, name


def test_no_two_pictures_are_the_same() -> None:
    seen: dict[bytes, str] = {}
    for name in SIZES:
        with Image.open(ROOT / name) as picture:
            assert seen.setdefault(picture.convert("RGB").tobytes(), name) == name


def test_the_pictures_are_light_enough_to_keep_offline() -> None:
    assert sum(file.stat().st_size for file in IMAGES.rglob("*.png")) < BUDGET
    assert (IMAGES / "fondcarte.png").stat().st_size < 15_000


@pytest.mark.parametrize("theme", ["classic", "animals", "cards"])
def test_a_theme_has_32_pictures_each_with_its_own_names(theme: str) -> None:
    motifs = THEMES[theme]
    assert len(motifs) == 32
    assert len({motif.picture for motif in motifs} & SIZES.keys()) == 32
    assert len({motif.name.fr for motif in motifs}) == 32
    assert len({motif.name.en for motif in motifs}) == 32


def test_the_default_theme_is_carte1_to_carte32_in_order() -> None:
    pictures = [motif.picture for motif in THEMES["classic"]]
    assert pictures == [f"images/carte{n}.png" for n in range(1, 33)]


def test_the_cards_theme_repeats_a_rank_late_and_first_in_the_other_colour() -> None:
    cards = [int(Path(motif.picture).stem) for motif in THEMES["cards"]]
    assert len({n % 13 for n in cards[:13]}) == 13
    assert len({(n % 13, 14 <= n <= 39) for n in cards[:26]}) == 26


def test_a_number_card_has_as_many_pips_as_its_rank() -> None:
    assert [len(set(PIPS[rank])) for rank in range(2, 11)] == list(range(2, 11))


@pytest.mark.parametrize(
    ("n", "fr", "en"),
    [
        (1, "as de trèfle", "ace of clubs"),
        (23, "10 de carreau", "10 of diamonds"),
        (24, "valet de carreau", "jack of diamonds"),
        (38, "dame de cœur", "queen of hearts"),
        (52, "roi de pique", "king of spades"),
    ],
)
def test_a_card_is_named_by_its_number(n: int, fr: str, en: str) -> None:
    assert (card_name(n).fr, card_name(n).en) == (fr, en)


@pytest.mark.parametrize("n", [0, 53])
def test_a_number_outside_the_deck_has_no_name(n: int) -> None:
    with pytest.raises(ValueError, match="1 to 52"):
        card_name(n)


def test_every_openclipart_motif_is_credited() -> None:
    credits = (IMAGES / "CREDITS.md").read_text(encoding="utf-8")
    for n, drawing in enumerate(CLASSIC, 1):
        assert f"| `carte{n}.png` | `{drawing}.svg` |" in credits
