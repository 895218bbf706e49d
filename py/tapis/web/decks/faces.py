"""The cards of a game that is played with a deck."""

from pyscript import window

from tapis.decks.deck import Face
from tapis.decks.lettering import letter, shape_for
from tapis.memory.game import Game
from tapis.memory.themes import Motif
from tapis.texts import Text
from tapis.web.cards.faces import Faces
from tapis.web.decks import drawing, picture_store, speech

AS_WRITTEN = Text("{text}", "{text}")
PICTURE, SOUND = Text("image {n}", "picture {n}"), Text("son {n}", "sound {n}")
NARROW_SCREEN_PX = 380
LONGEST_HEARD_NAME = 30  # The table would write out a longer name, which is meant to be heard.


async def faces_of(game: Game) -> Faces:
    """A picture or a sound that is gone leaves a card with its name."""
    deck, matching = game.deck, game.matching
    assert deck and matching
    await speech.prepare(deck)
    pictures = await picture_store.find_pictures(deck.pictures)
    faces = dict(enumerate(zip(matching.faces, matching.sides, strict=True), start=1))
    heard = {
        n
        for n, (face, side) in faces.items()
        if (face.sound or side == deck.heard) and speech.is_audible(deck, face, side)
    }
    names = {n: _name(face, n, n in heard) for n, (face, _) in faces.items()}
    pictured = {n for n, (face, _) in faces.items() if face.emoji or face.picture in pictures}
    texts = {n: names[n]() for n in faces if n not in heard | pictured}
    captions = {n: names[n]() for n in pictured - heard if faces[n][0].is_written}
    shape = 1 if pictures else shape_for([*texts.values(), *captions.values()], drawing.width_of)
    # Where cards are under 90 px wide, a hyphen reads better than the letters of a whole word.
    is_crowded = game.pairs > 6 and window.innerWidth < NARROW_SCREEN_PX
    laid_out = letter([*texts.values()], drawing.width_of, shape, whole=6 if is_crowded else 8)
    letterings = dict(zip(texts, laid_out, strict=True))
    laid_out = letter([*captions.values()], drawing.width_of, shape / drawing.CAPTION)
    under = dict(zip(captions, laid_out, strict=True))

    def picture(n: int, face: Face, side: int) -> str:
        if n in letterings:
            return drawing.text_card(letterings[n], side, shape)
        if face.emoji or n in under:
            photo = pictures.get(face.picture, "")
            return drawing.illustrated_card(face.emoji, photo, under.get(n), side, shape)
        return drawing.sound_card(side, shape) if n not in pictured else pictures[face.picture]

    return Faces({n: Motif(picture(n, *faces[n]), names[n]) for n in faces}, shape)


def _name(face: Face, motif: int, heard: bool) -> Text:
    if not (text := face.caption):
        return (SOUND if face.sound else PICTURE).filled(n=motif)
    if heard and len(text) > LONGEST_HEARD_NAME:
        text = text[:LONGEST_HEARD_NAME] + "…"
    return AS_WRITTEN.filled(text=text)
