"""Blackjack on stock PyScript: get closer to 21 than the bank, without going over."""

import random

from pyscript import document, when

RANKS = ["roi", "as", "2", "3", "4", "5", "6", "7", "8", "9", "10", "valet", "dame"]
SUITS = ["trèfle", "carreau", "cœur", "pique"]

paquet = []  # Cards are numbered from 1 to 52, like their pictures.
mains = {"joueur": [], "banque": []}
partie_finie = False


def valeur(numero):
    """An ace is worth 1, two to ten their number, and a jack, a queen or a king 10."""
    rank = numero % 13
    return 10 if rank == 0 or rank > 10 else rank


def total(who):
    return sum(valeur(numero) for numero in mains[who])


def deal(who):
    """Move the top card of the deck to a hand, and show it."""
    numero = paquet.pop()
    mains[who].append(numero)
    image = document.createElement("img")
    image.src = f"../images/{numero}.png"
    image.alt = f"{RANKS[numero % 13]} de {SUITS[(numero - 1) // 13]}"
    document.querySelector(f"#{who}").append(image)
    document.querySelector(f"#total-{who}").textContent = total(who)


def say(words, over):
    global partie_finie
    partie_finie = over
    document.querySelector("#message").textContent = words


@when("click", "#paquet, #carte")  # The image of the deck deals a card too.
def carte(event=None):
    """« Carte ! » The player takes one more card."""
    if partie_finie:
        return
    deal("joueur")
    if total("joueur") > 21:
        say("Perdu : vous dépassez 21.", over=True)
    elif total("joueur") == 21:
        bank_plays()


@when("click", "#reste")
def reste(event=None):
    """« Je reste » The player stops."""
    if not partie_finie:
        bank_plays()


def bank_plays():
    """The bank draws for as long as it is behind."""
    while total("banque") < total("joueur"):
        deal("banque")
    if total("banque") > 21:
        say("Gagné : la banque dépasse 21.", over=True)
    elif total("banque") == total("joueur"):
        say("Égalité.", over=True)
    else:
        say("Perdu : la banque fait mieux.", over=True)


def new_round(event=None):
    paquet[:] = random.sample(range(1, 53), 52)
    for who in mains:
        mains[who].clear()
        document.querySelector(f"#{who}").replaceChildren()
        deal(who)
    say("Une carte, ou vous restez ?", over=False)


when("click", "#rejouer")(new_round)
new_round()
