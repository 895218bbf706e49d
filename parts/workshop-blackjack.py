"""[[Dessine la table, et appelle les fonctions de jeu.py.|Draws the table, and calls jeu.py.]]"""

import random

import jeu
from pyscript import document, when

FINS = {
    "joueur": "[[Vous gagnez !|You win!]]",
    "banque": "[[La banque gagne.|The bank wins.]]",
    "personne": "[[Égalité.|A tie.]]",
}

# [[Ce que jeu.py change ici sert à chaque manche.|What jeu.py changes here is used each round.]]
AU_DEPART = {
    "paquet": [*range(2, 9), *range(10, 23), 1, *range(24, 53)],
    "main_joueur": [23],
    "main_banque": [9],
}
ECRIT = {nom: list(getattr(jeu, nom, cartes)) for nom, cartes in AU_DEPART.items()}
CHOISI = {nom: cartes for nom, cartes in ECRIT.items() if cartes != AU_DEPART[nom]}


def dessiner():
    for place, main in [("banque", jeu.main_banque), ("joueur", jeu.main_joueur)]:
        document.querySelector(f"#total-{place}").textContent = jeu.total(main)
        cartes = document.querySelector(f"#{place}")
        cartes.replaceChildren()
        for numero in main:
            image = document.createElement("img")
            image.src, image.alt = f"images/{numero}.png", f"[[Carte|Card]] {numero}"
            cartes.append(image)
    phrase = "[[Une carte, ou vous restez ?|Hit or stand?]]"
    if jeu.manche_finie:
        gagnant = jeu.gagnant(jeu.total(jeu.main_joueur), jeu.total(jeu.main_banque))
        phrase = FINS.get(gagnant, str(gagnant))
    document.querySelector("#message").textContent = phrase


@when("click", "#carte")
def carte(event):
    if not jeu.manche_finie:
        jeu.carte()
        dessiner()


@when("click", "#reste")
def reste(event):
    if not jeu.manche_finie:
        jeu.reste()
        dessiner()


def rejouer(event=None):
    en_main = CHOISI.get("main_joueur", []) + CHOISI.get("main_banque", [])
    paquet = CHOISI.get("paquet", [numero for numero in range(1, 53) if numero not in en_main])
    jeu.paquet = random.sample(paquet, len(paquet))
    for nom in ["main_joueur", "main_banque"]:
        setattr(jeu, nom, list(CHOISI[nom]) if nom in CHOISI else [jeu.paquet.pop(0)])
    jeu.manche_finie = False
    if callable(getattr(jeu, "distribuer", None)):
        jeu.distribuer()
    dessiner()


when("click", "#rejouer")(rejouer)
rejouer()
