"""Memory's pictures and their names. A theme's most distinct motifs come first."""

from typing import NamedTuple

from tapis.card_names import card_name
from tapis.texts import Text


class Motif(NamedTuple):
    picture: str
    name: Text


_CLASSIC = (
    Text("pomme", "apple"),
    Text("banane", "banana"),
    Text("raisin", "grapes"),
    Text("ananas", "pineapple"),
    Text("cerises", "cherries"),
    Text("poire", "pear"),
    Text("pastèque", "watermelon"),
    Text("citron", "lemon"),
    Text("fraise", "strawberry"),
    Text("orange", "orange"),
    Text("glace", "ice cream"),
    Text("gâteau", "cake"),
    Text("champignon", "mushroom"),
    Text("hamburger", "hamburger"),
    Text("bonbon", "sweet"),
    Text("théière", "teapot"),
    Text("fleur", "flower"),
    Text("nounours", "teddy bear"),
    Text("fusée", "rocket"),
    Text("parapluie", "umbrella"),
    Text("ballon de foot", "football"),
    Text("voiture", "car"),
    Text("cadeau", "present"),
    Text("maison", "house"),
    Text("crayon", "pencil"),
    Text("chapeau", "hat"),
    Text("ancre", "anchor"),
    Text("canard", "duck"),
    Text("cadenas", "padlock"),
    Text("ballon de baudruche", "balloon"),
    Text("arbre", "tree"),
    Text("palette", "palette"),
)

_ANIMALS = (
    Text("renard", "fox"),
    Text("grenouille", "frog"),
    Text("éléphant", "elephant"),
    Text("papillon", "butterfly"),
    Text("cochon", "pig"),
    Text("manchot", "penguin"),
    Text("coccinelle", "ladybird"),
    Text("poussin", "chick"),
    Text("tortue", "turtle"),
    Text("girafe", "giraffe"),
    Text("panda", "panda"),
    Text("pieuvre", "octopus"),
    Text("baleine", "whale"),
    Text("chien", "dog"),
    Text("escargot", "snail"),
    Text("flamant rose", "flamingo"),
    Text("poisson", "fish"),
    Text("lapin", "rabbit"),
    Text("paon", "peacock"),
    Text("chat", "cat"),
    Text("perroquet", "parrot"),
    Text("vache", "cow"),
    Text("abeille", "bee"),
    Text("hérisson", "hedgehog"),
    Text("serpent", "snake"),
    Text("singe", "monkey"),
    Text("canard", "duck"),
    Text("zèbre", "zebra"),
    Text("crabe", "crab"),
    Text("hibou", "owl"),
    Text("chauve-souris", "bat"),
    Text("cheval", "horse"),
)

# Every rank comes once before any comes again, and comes again in the other colour.
_RANKS = (1, 13, 5, 10, 12, 2, 7, 11, 3, 8, 4, 9, 6)
_SUITS = (39, 26, 0, 13)  # the number before the ace of spades, hearts, clubs and diamonds
_CARDS = tuple(_SUITS[i % 4] + _RANKS[i % 13] for i in range(32))

THEMES: dict[str, tuple[Motif, ...]] = {
    "classic": tuple(Motif(f"images/carte{n}.png", name) for n, name in enumerate(_CLASSIC, 1)),
    "animals": tuple(Motif(f"images/animals/{n}.png", name) for n, name in enumerate(_ANIMALS, 1)),
    "cards": tuple(Motif(f"images/{n}.png", card_name(n)) for n in _CARDS),
}
