"""The two courses: each step's functions, starter code and solution.

The statements and hints are in parts/workshop-steps.html, under the same ids.
"""

import re
from typing import NamedTuple

from tapis.texts import Text, in_language
from tapis.workshop.running.remote import Call, Variables

LONGEST_CODE = 20_000  # Characters, for one step.
LONGEST_GAME = 130_000  # For « Mon jeu », which starts as all the steps together.
OWN = "own"  # The course of a teacher's exercises.

GAMES = {"memory": Text("Memory", "Memory"), "blackjack": Text("Blackjack", "Blackjack")}

# The table's variables, as a pupil's code finds them before any game has started.
VARIABLES: dict[str, Variables] = {
    "memory": {
        "motifs_cartes": [1, 2, 2, 1],
        "etats_cartes": [0, 0, 0, 0],
        "cartes_retournees": [],
        "nb_paires_trouvees": 0,
    },
    "blackjack": {
        "paquet": [*range(2, 9), *range(10, 23), 1, *range(24, 53)],
        "main_joueur": [23],
        "main_banque": [9],
        "manche_finie": False,
    },
}


class Example(NamedTuple):
    """A call of a teacher's exercise, and what their solution made of it."""

    source: str
    result: str  # As a Python literal.
    printed: str = ""  # Only for a call that returns nothing.

    @property
    def call(self) -> Call:
        return Call(self.source.partition("(")[0].strip(), source=self.source)


class Step(NamedTuple):
    id: str
    title: Text
    starter_source: str = ""  # In ours, a comment is in both languages: see `in_language`.
    solution: str = ""
    stand_in: str = ""  # If the solution does more than the statement promises.
    statement: str = ""  # A teacher's words, in place of ours.
    examples: tuple[Example, ...] = ()

    @property
    def course(self) -> str:
        return self.id.partition("-")[0]

    @property
    def is_challenge(self) -> bool:
        return self.id.endswith("-player")

    @property
    def is_free(self) -> bool:
        return self.id.endswith("-free")

    @property
    def is_lesson(self) -> bool:
        """Whether its functions are part of a game."""
        return not (self.is_challenge or self.is_free or self.course == OWN)

    @property
    def functions(self) -> list[str]:
        called = dict.fromkeys(example.call.name for example in self.examples)
        return [*called] or defined_functions(self.starter_source)

    def starter(self, language: str) -> str:
        source = self.starter_source
        return source if self.course == OWN else in_language(source, language)

    def solved(self, language: str) -> str:
        return in_language(self.solution, language)

    def standing_in(self, language: str) -> str:
        return in_language(self.stand_in or self.solution, language)

    def is_attempt(self, code: str) -> bool:
        """Whether the code says anything that the starter does not, comments and spaces aside."""
        return essence(code) not in ("", essence(self.starter_source))


def game_name(course: str) -> str:
    return GAMES[course]() if course in GAMES else course.title()


def longest_code(step_id: str) -> int:
    return LONGEST_GAME if step_id.endswith("-free") else LONGEST_CODE


def defined_functions(code: str) -> list[str]:
    return re.findall(r"^def +(\w+)", code, re.MULTILINE)


def essence(code: str) -> str:
    return re.sub(r"#.*|\s", "", code)


_STEPS = [
    Step(
        "memory-deck",
        Text("Fabriquer les cartes", "Make the cards"),
        """\
def creer_motifs(nb_paires):
    motifs = []
    # [[Ajoutez deux fois chaque numéro.|Add each number twice.]]

    return motifs
""",
        """\
def creer_motifs(nb_paires):
    motifs = []
    for motif in range(1, nb_paires + 1):
        motifs.append(motif)
        motifs.append(motif)
    return motifs
""",
    ),
    Step(
        "memory-shuffle",
        Text("Mélanger", "Shuffle"),
        """\
import random


def melanger(motifs):
    # [[Mettez les motifs dans un ordre tiré au hasard.|Put the motifs in a random order.]]

    return motifs
""",
        """\
import random


def melanger(motifs):
    for i in range(len(motifs)):
        # [[La place i reçoit une des cartes qui restent.|Place i gets one of the remaining cards.]]
        j = random.randint(i, len(motifs) - 1)
        motifs[i], motifs[j] = motifs[j], motifs[i]
    return motifs
""",
        """\
import random


def melanger(motifs):
    return random.sample(motifs, len(motifs))
""",
    ),
    Step(
        "memory-turn",
        Text("Retourner une carte", "Turn a card"),
        """\
def retourner(numero):
    # [[Ce retournement est-il permis ?|Is this card allowed to turn?]]
    # [[Si oui, mettez à jour les deux listes.|If so, update both lists.]]
    pass
""",
        """\
def retourner(numero):
    if etats_cartes[numero] == 0 and len(cartes_retournees) < 2:
        etats_cartes[numero] = 1
        cartes_retournees.append(numero)
""",
    ),
    Step(
        "memory-compare",
        Text("Comparer deux cartes", "Compare two cards"),
        """\
def comparer():
    a = cartes_retournees[0]
    b = cartes_retournees[1]
    # [[Retirez la paire, ou recachez les deux cartes.|Remove the pair, or hide both cards again.]]

    return False
""",
        """\
def comparer():
    a = cartes_retournees[0]
    b = cartes_retournees[1]
    paire = motifs_cartes[a] == motifs_cartes[b]
    if paire:
        etats_cartes[a] = -1
        etats_cartes[b] = -1
    else:
        etats_cartes[a] = 0
        etats_cartes[b] = 0
    cartes_retournees.clear()
    return paire
""",
    ),
    Step(
        "memory-count",
        Text("Compter et finir", "Count and finish"),
        """\
def compter_paire():
    # [[Ajoutez 1 à nb_paires_trouvees.|Add 1 to nb_paires_trouvees.]]
    pass


def partie_finie():
    # [[Toutes les paires sont-elles trouvées ?|Have all the pairs been found?]]
    return False
""",
        """\
def compter_paire():
    global nb_paires_trouvees
    nb_paires_trouvees = nb_paires_trouvees + 1


def partie_finie():
    return nb_paires_trouvees == len(motifs_cartes) // 2
""",
    ),
    Step(
        "memory-restart",
        Text("Recommencer", "Start again"),
        """\
def nouvelle_partie(nb_paires):
    global motifs_cartes
    motifs_cartes = creer_motifs(nb_paires)
    # [[Mélangez. Et les trois autres variables ?|Shuffle. And the other three variables?]]
""",
        """\
def nouvelle_partie(nb_paires):
    global motifs_cartes, etats_cartes
    global cartes_retournees, nb_paires_trouvees
    motifs_cartes = melanger(creer_motifs(nb_paires))
    etats_cartes = [0] * len(motifs_cartes)
    cartes_retournees = []
    nb_paires_trouvees = 0
""",
    ),
    Step(
        "memory-player",
        Text("Un joueur qui se souvient", "A player that remembers"),
        """\
import random

vues = {}  # [[carte -> motif|card -> motif]]


def commencer(nb_cartes):
    vues.clear()


def voir(carte, motif):
    # [[Ce joueur oublie tout. Faites mieux !|This player forgets everything. Do better!]]
    pass


def choisir(etats_cartes):
    cachees = []
    for carte in range(len(etats_cartes)):
        if etats_cartes[carte] == 0:
            cachees.append(carte)
    return random.choice(cachees)
""",
        """\
vues = {}  # [[carte -> motif|card -> motif]]


def commencer(nb_cartes):
    vues.clear()


def voir(carte, motif):
    vues[carte] = motif


def jumelle(carte, etats_cartes):
    for autre in vues:
        if autre != carte and etats_cartes[autre] == 0:
            if vues[autre] == vues[carte]:
                return autre
    return None


def choisir(etats_cartes):
    if 1 in etats_cartes:
        # [[Deuxième carte : la jumelle de la première.|Second card: the first one's twin.]]
        autre = jumelle(etats_cartes.index(1), etats_cartes)
        if autre is not None:
            return autre
    else:
        # [[Première carte : une paire déjà connue.|First card: a pair that is already known.]]
        for carte in vues:
            if etats_cartes[carte] == 0:
                if jumelle(carte, etats_cartes) is not None:
                    return carte
    # [[Sinon, une carte jamais vue.|Otherwise, a card never seen before.]]
    for carte in range(len(etats_cartes)):
        if carte not in vues:
            return carte
""",
    ),
    Step("memory-free", Text("Mon Memory", "My Memory")),
    Step(
        "blackjack-value",
        Text("La valeur d'une carte", "A card's value"),
        """\
def valeur(numero):
    # [[Juste pour les cartes 1 à 10. Et les autres ?|Right for cards 1 to 10. And the others?]]
    return numero
""",
        """\
def valeur(numero):
    rang = numero % 13
    # [[Le rang d'un roi est 0.|A king's rank is 0.]]
    if rang == 0 or rang > 10:
        return 10
    return rang
""",
    ),
    Step(
        "blackjack-total",
        Text("Le total d'une main", "A hand's total"),
        """\
def total(main):
    points = 0
    # [[Ajoutez la valeur de chaque carte de la main.|Add the value of each card in the hand.]]

    return points
""",
        """\
def total(main):
    points = 0
    for numero in main:
        points = points + valeur(numero)
    return points
""",
    ),
    Step(
        "blackjack-hit",
        Text("« Carte ! »", "“Hit”"),
        """\
def carte():
    global manche_finie
    # [[Le joueur prend la première carte du paquet.|The player takes the first card of the deck.]]
    # [[Puis : a-t-il dépassé 21 ? A-t-il juste 21 ?|Then: over 21? Exactly 21?]]
""",
        """\
def carte():
    global manche_finie
    main_joueur.append(paquet.pop(0))
    if total(main_joueur) > 21:
        manche_finie = True
    elif total(main_joueur) == 21:
        reste()
""",
    ),
    Step(
        "blackjack-stand",
        Text("« Je reste »", "“Stand”"),
        """\
def reste():
    global manche_finie
    # [[La banque tire tant qu'elle est derrière.|The bank draws while it is behind.]]

    manche_finie = True
""",
        """\
def reste():
    global manche_finie
    while total(main_banque) < total(main_joueur):
        main_banque.append(paquet.pop(0))
    manche_finie = True
""",
    ),
    Step(
        "blackjack-winner",
        Text("Qui gagne ?", "Who wins?"),
        """\
def gagnant(total_joueur, total_banque):
    # [[Rendez "joueur", "banque" ou "personne".|Return "joueur", "banque" or "personne".]]
    return "banque"
""",
        """\
def gagnant(total_joueur, total_banque):
    if total_joueur > 21:
        return "banque"
    if total_banque > 21 or total_joueur > total_banque:
        return "joueur"
    if total_joueur == total_banque:
        return "personne"
    return "banque"
""",
    ),
    Step(
        "blackjack-player",
        Text("Un joueur qui calcule", "A player that calculates"),
        """\
def veut_une_carte(total, banque):
    # [[Ce joueur ne risque rien. Faites mieux !|This player takes no risk. Do better!]]
    return total <= 11
""",
        """\
def veut_une_carte(total, banque):
    if total == banque:
        # [[La banque ne tirera pas : égalité sûre.|The bank will not draw: a certain tie.]]
        return False
    if total == 15:
        return banque == 1 or banque >= 6
    if total == 16:
        return banque >= 7
    return total < 15
""",
    ),
    Step("blackjack-free", Text("Mon Blackjack", "My Blackjack")),
]
STEPS = {step.id: step for step in _STEPS}


def lessons(course: str) -> list[Step]:
    """The steps whose functions make up a game."""
    return [step for step in _STEPS if step.course == course and step.is_lesson]


def game_functions(course: str) -> list[str]:
    return [name for step in lessons(course) for name in step.functions]
