"""[[Dessine la table, et appelle les fonctions de jeu.py.|Draws the table, and calls jeu.py.]]"""

import asyncio
from html import escape
from urllib.parse import quote

import jeu
from pyscript import document, when

NB_PAIRES = getattr(jeu, "NB_PAIRES", 6)
CARTES_PAR_COUP = getattr(jeu, "CARTES_PAR_COUP", 2)

tapis = document.querySelector("#tapis")
message = document.querySelector("#message")
en_pause = False


def face(motif):
    """[[Une image, ou une carte qui porte ce texte.|A picture, or a card with this text on it.]]"""
    if motif in range(1, 33):
        return f"images/carte{motif}.png"
    taille = min(60, 150 / max(1, len(str(motif))))
    return "data:image/svg+xml," + quote(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="200" height="200">'
        '<rect width="100" height="100" fill="#fbf6e9"/>'
        f'<text x="50" y="{50 + taille / 3}" font-size="{taille}" font-family="sans-serif" '
        f'text-anchor="middle">{escape(str(motif))}</text></svg>'
    )


def dessiner():
    for numero, image in enumerate(tapis.children):
        etat, motif = jeu.etats_cartes[numero], jeu.motifs_cartes[numero]
        image.src = face(motif) if etat == 1 else "images/fondcarte.png"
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
    if len(jeu.cartes_retournees) >= CARTES_PAR_COUP and not en_pause:
        en_pause = True
        await asyncio.sleep(0.9)
        en_pause = False
        if len(jeu.cartes_retournees) >= CARTES_PAR_COUP and jeu.comparer():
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
