"""The cards of a game that is played with a deck."""

from tapis.memory.game import Game
from tapis.memory.themes import Motif
from tapis.texts import Text
from tapis.web.memory.features.decks import drawing
from tapis.web.memory.table.faces import Faces

AS_WRITTEN = Text("{text}", "{text}")


async def faces_of(game: Game) -> Faces:
    faces = game.matching.faces if game.matching else []
    drawn = enumerate(zip(faces, await drawing.picture_urls(faces), strict=True), start=1)
    return Faces({n: Motif(url, AS_WRITTEN.filled(text=face.text)) for n, (face, url) in drawn})
