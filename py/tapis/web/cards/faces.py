"""The picture and the name of each motif in a game, downloaded before the game is shown."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from tapis.memory.game import Game
from tapis.memory.themes import THEMES, Motif
from tapis.web import pictures
from tapis.web.features import load_feature
from tapis.web.view import View

PLAYING_CARD_SHAPE = 5 / 7
TEXT_CARD = "data:image/svg"  # It has nothing to download, and is drawn when it is turned.


class Faces(NamedTuple):
    motifs: dict[int, Motif]
    shape: float = 1.0  # A card's width over its height.

    @property
    def has_words(self) -> bool:
        return any(motif.picture.startswith(TEXT_CARD) for motif in self.motifs.values())


loaded: WeakKeyDictionary[Game, Faces] = WeakKeyDictionary()


async def load(game: Game) -> None:
    if game.deck:
        cards = await load_feature("tapis.web.decks.faces", None)
        faces = await cards.faces_of(game)
    else:
        theme = game.settings.theme
        # In the theme's order: the order of the downloads says nothing about the deal.
        motifs = {n: THEMES[theme][n - 1] for n in sorted(set(game.rules.motifs_cartes))}
        faces = Faces(motifs, PLAYING_CARD_SHAPE if theme == "cards" else 1.0)
    urls = [motif.picture for motif in faces.motifs.values()]
    await pictures.load([url for url in urls if not url.startswith(TEXT_CARD)])
    loaded[game] = faces


def show(image: View, picture: str) -> None:
    image.mark("src", picture)
    image.mark("srcset", pictures.in_language(picture))


def show_all(holder: View, game: Game, motifs: list[int]) -> None:
    """Small copies of these cards. The style sheet places each by its number."""
    holder.mark("style", f"--count: {len(motifs)}; --shape: {loaded[game].shape}")
    for number, image in enumerate(holder.fill("small-card", len(motifs))):
        show(image, loaded[game].motifs[motifs[number]].picture)
        image.mark("style", f"--n: {number}")
