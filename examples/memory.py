"""Memory on stock PyScript: twenty images in a table, each with its own click handler."""

import asyncio
import random

from pyscript import document, when

FACE_DOWN, FACE_UP, REMOVED = 0, 1, -1
NB_PAIRES = 10

images = list(document.querySelectorAll("#tapis img"))
message = document.querySelector("#message")

motifs_cartes = list(range(1, NB_PAIRES + 1)) * 2  # The picture that each card hides.
etats_cartes = [FACE_DOWN] * len(motifs_cartes)
cartes_retournees = []  # The cards that are face up: none, one or two.
nb_paires_trouvees = 0


def draw(card):
    """Make a card's image agree with its state."""
    image, motif = images[card], motifs_cartes[card]
    face_up = etats_cartes[card] == FACE_UP
    image.src = f"../images/carte{motif}.png" if face_up else "../images/fondcarte.png"
    image.alt = f"Carte {card + 1} : " + (f"motif {motif}" if face_up else "face cachée")
    image.dataset.etat = etats_cartes[card]  # The style sheet hides a removed card.


async def turn_card(card):
    global nb_paires_trouvees
    if etats_cartes[card] != FACE_DOWN or len(cartes_retournees) == 2:
        return
    etats_cartes[card] = FACE_UP
    cartes_retournees.append(card)
    draw(card)
    if len(cartes_retournees) == 1:
        return

    await asyncio.sleep(0.75)  # Time to see both cards. The page stays alive meanwhile.
    first, second = cartes_retournees
    is_pair = motifs_cartes[first] == motifs_cartes[second]
    for each in cartes_retournees:
        etats_cartes[each] = REMOVED if is_pair else FACE_DOWN
        draw(each)
    cartes_retournees.clear()
    if is_pair:
        nb_paires_trouvees += 1
        message.textContent = f"Paires trouvées : {nb_paires_trouvees} sur {NB_PAIRES}"
    if nb_paires_trouvees == NB_PAIRES:
        message.textContent = "Bravo ! Vous avez trouvé toutes les paires."


def add_handlers(card):
    """Each image gets handlers of its own, which remember its number."""

    @when("click", images[card])
    async def on_click(event):
        await turn_card(card)

    @when("keydown", images[card])
    async def on_key(event):
        if event.key in ("Enter", " "):
            await turn_card(card)


def new_game(event=None):
    global nb_paires_trouvees
    if len(cartes_retournees) == 2:  # A pause is under way.
        return
    random.shuffle(motifs_cartes)
    cartes_retournees.clear()
    nb_paires_trouvees = 0
    for card in range(len(images)):
        etats_cartes[card] = FACE_DOWN
        draw(card)
    message.textContent = "Retournez deux cartes."


for card in range(len(images)):
    add_handlers(card)
when("click", "#rejouer")(new_game)
new_game()
