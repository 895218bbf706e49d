"""Small decks to try, or to start from: a name and a list, in each language."""

from tapis.decks.drafts import Draft
from tapis.texts import Computed, Text

TIMES = "\n".join(f"{a} × {b} = {a * b}" for a in range(6, 10) for b in range(a, 10))
WORDS = """\
chien ; dog
chat ; cat
oiseau ; bird
cheval ; horse
maison ; house
école ; school
livre ; book
pomme ; apple
soleil ; sun
lune ; moon"""
CAPITALES = """\
France ; Paris
Italie ; Rome
Espagne ; Madrid
Allemagne ; Berlin
Belgique ; Bruxelles
Canada ; Ottawa
Sénégal ; Dakar
Maroc ; Rabat
Japon ; Tokyo
Pérou ; Lima"""
CAPITALS = """\
France ; Paris
Italy ; Rome
Spain ; Madrid
Germany ; Berlin
Belgium ; Brussels
Canada ; Ottawa
Senegal ; Dakar
Morocco ; Rabat
Japan ; Tokyo
Peru ; Lima"""

# Translators: in a list, keep one pair on each line, with " ; " between its two sides.
EXAMPLES = {
    "times": (Text("Tables de multiplication", "Times tables"), Computed(lambda: TIMES)),
    "words": (Text("Français-anglais", "French-English"), Computed(lambda: WORDS)),
    "capitals": (Text("Capitales", "Capitals"), Text(CAPITALES, CAPITALS)),
}


def example(key: str) -> Draft:
    name, text = EXAMPLES[key]
    return Draft(name(), text())
