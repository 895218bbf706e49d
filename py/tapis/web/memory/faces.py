"""The picture and the name of each motif in a game, downloaded before the game is shown."""

from tapis.memory.game import Game
from tapis.memory.themes import THEMES, Motif
from tapis.texts import Text
from tapis.web import pictures
from tapis.web.features import fetch_feature

AS_WRITTEN = Text("{text}", "{text}")


async def load_faces(game: Game) -> dict[int, Motif]:
    if game.matching:
        await fetch_feature("tapis.web.memory.decks.drawing")
        from tapis.web.memory.decks import drawing

        faces = game.matching.faces
        urls = await drawing.picture_urls(faces)
        motifs = {
            number: Motif(url, AS_WRITTEN.filled(text=face.text))
            for number, (face, url) in enumerate(zip(faces, urls, strict=True), start=1)
        }
    else:
        theme = THEMES[game.settings.theme]
        # In the theme's order: the order of the downloads says nothing about the deal.
        motifs = {number: theme[number - 1] for number in sorted(set(game.rules.motifs_cartes))}
    await pictures.load([motif.picture for motif in motifs.values()])
    return motifs
