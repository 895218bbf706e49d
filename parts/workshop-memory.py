"""[[Dessine la table, et appelle les fonctions de jeu.py.|Draws the table, and calls jeu.py.]]"""

import asyncio

import jeu
from pyscript import document, when

NB_PAIRES = 10

tapis = document.querySelector("#tapis")
message = document.querySelector("#message")
en_pause = False


def dessiner():
    for numero, image in enumerate(tapis.children):
        etat, motif = jeu.etats_cartes[numero], jeu.motifs_cartes[numero]
        image.src = f"images/carte{motif}.png" if etat == 1 else "images/fondcarte.png"
        image.alt = f"[[Carte|Card]] {numero}" + (f", motif {motif}" if etat == 1 else "")
        image.dataset.etat = etat
    message.textContent = f"[[Paires trouvées :|Pairs found:]] {jeu.nb_paires_trouvees}"


@when("click", "#tapis")
async def cliquer(event):
    global en_pause
    if not event.target.hasAttribute("data-etat"):
        return
    jeu.retourner(int(event.target.name))
    dessiner()
    if len(jeu.cartes_retournees) >= 2 and not en_pause:
        en_pause = True
        await asyncio.sleep(0.9)
        en_pause = False
        if len(jeu.cartes_retournees) >= 2 and jeu.comparer():
            jeu.compter_paire()
        dessiner()
    if jeu.partie_finie():
        message.textContent = "[[Bravo, la partie est finie !|Well done, the game is over!]]"


def rejouer(event=None):
    jeu.nouvelle_partie(NB_PAIRES)
    tapis.replaceChildren()
    for numero in range(len(jeu.motifs_cartes)):
        image = document.createElement("input")
        image.type, image.name = "image", numero
        tapis.append(image)
    dessiner()


when("click", "#rejouer")(rejouer)
rejouer()
