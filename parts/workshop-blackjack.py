"""[[Dessine la table, et appelle les fonctions de jeu.py.|Draws the table, and calls jeu.py.]]"""

import random

import jeu
from pyscript import document, when

FINS = {
    "joueur": "[[Vous gagnez !|You win!]]",
    "banque": "[[La banque gagne.|The bank wins.]]",
    "personne": "[[Égalité.|A tie.]]",
}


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
    jeu.paquet = random.sample(range(1, 53), 52)
    jeu.main_joueur = [jeu.paquet.pop(0)]
    jeu.main_banque = [jeu.paquet.pop(0)]
    jeu.manche_finie = False
    dessiner()


when("click", "#rejouer")(rejouer)
rejouer()
