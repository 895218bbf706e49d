"""Right programs that are unlike our solutions, and wrong ones with what they are told."""

# ruff: noqa: E501

RIGHT = {
    "memory-deck": [
        "def creer_motifs(n): return list(range(1, n + 1)) * 2",
        "def creer_motifs(n): return [n] + creer_motifs(n - 1) + [n] if n else []",
    ],
    "memory-shuffle": [
        "from random import *\ndef melanger(m):\n    shuffle(m)\n    return m",
        "import random\ndef melanger(m):\n    r = []\n    while m:\n"
        "        r.append(m.pop(random.randrange(len(m))))\n    return r",
    ],
    "memory-turn": [
        "def retourner(n):\n    if etats_cartes[n] or etats_cartes.count(1) == 2: return\n"
        "    etats_cartes[n] += 1\n    cartes_retournees.extend([n])",
        "def retourner(n):\n    global etats_cartes, cartes_retournees\n"
        "    if etats_cartes[n] == 0 and len(cartes_retournees) != 2:\n"
        "        etats_cartes = etats_cartes[:n] + [1] + etats_cartes[n + 1:]\n"
        "        cartes_retournees = cartes_retournees + [n]",
    ],
    "memory-compare": [
        "def comparer():\n    p = len({motifs_cartes[c] for c in cartes_retournees}) == 1\n"
        "    while cartes_retournees: etats_cartes[cartes_retournees.pop()] = -1 if p else 0\n"
        "    return p",
        "def comparer():\n    global cartes_retournees\n    a, b = cartes_retournees\n"
        "    cartes_retournees = []\n    if motifs_cartes[a] != motifs_cartes[b]:\n"
        "        etats_cartes[a] = etats_cartes[b] = 0\n        return False\n"
        "    etats_cartes[a] = etats_cartes[b] = -1\n    return True",
    ],
    "memory-count": [
        "def compter_paire():\n    global nb_paires_trouvees\n    nb_paires_trouvees += 1\n"
        "def partie_finie(): return 0 not in etats_cartes",
        "def compter_paire():\n    global nb_paires_trouvees\n"
        "    nb_paires_trouvees = etats_cartes.count(-1) // 2\n"
        "def partie_finie(): return nb_paires_trouvees == len(motifs_cartes) / 2",
    ],
    "memory-restart": [
        "def nouvelle_partie(n):\n    global nb_paires_trouvees\n    nb_paires_trouvees = 0\n"
        "    motifs_cartes[:] = melanger(creer_motifs(n))\n    cartes_retournees.clear()\n"
        "    etats_cartes[:] = [0 for _ in motifs_cartes]",
        "import random\ndef nouvelle_partie(n):\n    globals().update(nb_paires_trouvees=0,\n"
        "        motifs_cartes=random.sample([*range(1, n + 1)] * 2, 2 * n),\n"
        "        etats_cartes=[0, 0] * n, cartes_retournees=[])",
    ],
    "blackjack-value": [
        "def valeur(n): return min((n - 1) % 13 + 1, 10)",
        "POINTS = ([*range(1, 11)] + [10] * 3) * 4\nvaleur = lambda n: POINTS[n - 1]",
    ],
    "blackjack-total": [
        "def total(m): return sum(map(valeur, m))",
        "def total(m): return valeur(m[0]) + total(m[1:]) if m else 0",
    ],
    "blackjack-hit": [
        "def carte():\n    global manche_finie, paquet, main_joueur\n"
        "    main_joueur, paquet = main_joueur + paquet[:1], paquet[1:]\n"
        "    if total(main_joueur) == 21: reste()\n    manche_finie = total(main_joueur) >= 21",
        "def carte():\n    global manche_finie\n    main_joueur.append(paquet[0])\n"
        "    del paquet[0]\n    t = sum(valeur(c) for c in main_joueur)\n    if t < 21: return\n"
        "    if t == 21: return reste()\n    manche_finie = True",
    ],
    "blackjack-stand": [
        "def reste():\n    global manche_finie\n    manche_finie = True\n"
        "    if total(main_banque) < total(main_joueur):\n"
        "        main_banque.append(paquet.pop(0))\n        reste()",
        "def reste():\n    global manche_finie\n    retard = total(main_joueur) - total(main_banque)\n"
        "    while retard > 0:\n        retard -= valeur(paquet[0])\n"
        "        main_banque.append(paquet.pop(0))\n    manche_finie = True",
    ],
    "blackjack-winner": [
        "def gagnant(j, b):\n    j, b = -1 if j > 21 else j, 0 if b > 21 else b\n"
        "    return 'joueur' if j > b else 'banque' if b > j else 'personne'",
        "def gagnant(j, b):\n    if j == b: return 'personne'\n"
        "    return ['banque', 'joueur'][j <= 21 and not j < b <= 21]",
    ],
}

# A change to our solution (old, new), the result, and words of the French verdict.
WRONG = {
    "memory-deck": [
        ("nb_paires + 1", "nb_paires", "fail", "creer_motifs(1) rend [], mais le motif 1 y est 0 fois"),
        ("1, nb_paires + 1", "nb_paires", "fail", "rend [0, 0], mais 0 n’est pas un motif"),
        ("    return", "        return", "fail", "creer_motifs(2) rend [1, 1], mais le motif 2"),
        ("return motifs", "print(motifs)", "fail", "print affiche une valeur, mais ne la rend pas"),
        ("range(1, nb_paires + 1)", "nb_paires", "error", "écrivez range(n)"),
    ],
    "memory-shuffle": [
        ("return motifs", "return random.shuffle(motifs)", "fail", "vous rendez le résultat de random.shuffle"),
        ("motifs[i], motifs[j] = motifs[j], motifs[i]", "motifs[i] = motifs[j]", "fail", "mêmes cartes"),
        ("range(len(motifs))", "range(1)", "fail", "n’a jamais rendu [1, 3, 2]"),
        ("range(len(motifs))", "range(min(3, len(motifs)))", "fail", "trop à leur place"),
        ("len(motifs) - 1", "len(motifs)", "error", "sa seule place est 0"),
        ("import random", "", "error", "écrivez « import random »"),
    ],
    "memory-turn": [
        (" and len(cartes_retournees) < 2", "", "fail", "Deux cartes étaient déjà retournées"),
        ("== 0", "!= 1", "fail", "avait déjà quitté le tapis"),
        ("== 0", "!= -1", "fail", "était déjà retournée"),
        ("] = 1", "] == 1", "fail", "Après retourner(0), etats_cartes vaut [0, 0] au lieu de [1, 0]"),
        ("== 0", "= 0", "error", "il en faut deux"),
    ],
    "memory-compare": [
        ("motifs_cartes[a] == motifs_cartes[b]", "a == b", "fail", "ont le même motif"),
        ("motifs_cartes[a] == motifs_cartes[b]", "True", "fail", "ont des motifs différents"),
        (".clear()", " = []", "error", "ajoutez « global cartes_retournees »"),
        (".clear()", ".clear", "fail", "cartes_retournees vaut [0, 1] au lieu de []"),
        ("return paire", "return str(paire)", "fail", "Entre guillemets, c’est un texte"),
    ],
    "memory-count": [
        ("global nb_paires_trouvees", "pass", "error", "ajoutez « global nb_paires_trouvees »"),
        ("= nb_paires_trouvees + 1", "=+ 1", "fail", "vaut 1 au lieu de 2"),
        (" // 2", "", "fail", "avec 1 paire trouvée sur 1, il faut rendre True"),
        ("len(motifs_cartes) // 2", "10", "fail", "partie_finie() rend False"),
        ("def partie_finie", "def partie_fini", "fail", "définit partie_fini, mais le nom attendu est partie_finie"),
    ],
    "memory-restart": [
        ("global cartes_retournees, ", "global ", "fail", "« global cartes_retournees »"),
        ("melanger(creer_motifs(nb_paires))", "creer_motifs(nb_paires)", "fail", "le même ordre"),
        ("melanger(creer_motifs(nb_paires))", "creer_motifs(nb_paires); melanger(motifs_cartes)", "fail", "son résultat qu’il faut ranger"),
        ("len(motifs_cartes)", "nb_paires", "fail", "etats_cartes vaut [0] au lieu de [0, 0]"),
        ("    nb_paires_trouvees = 0", "", "fail", "nb_paires_trouvees vaut 1 au lieu de 0"),
    ],
    "blackjack-value": [
        ("rang == 0 or ", "", "fail", "valeur(13) rend 0, mais le roi de trèfle vaut 10."),
        ("rang > 10", "rang == 11", "fail", "valeur(12) rend 12, mais la dame de trèfle vaut 10."),
        ("numero % 13", "numero", "fail", "valeur(14) rend 10, mais l’as de carreau vaut 1."),
        ("return rang", "return str(rang)", "fail", "valeur(1) rend '1'"),
        ("> 10:", "> 10", "error", "Il manque les deux-points"),
    ],
    "blackjack-total": [
        ("valeur(numero)", "numero", "fail", "total([11]) rend 11, mais le valet de trèfle vaut 10"),
        ("    return", "        return", "fail", "total([1, 2]) rend 1, mais ces cartes valent 1 + 2 = 3"),
        ("valeur(numero)", "valeur(main.pop())", "fail", "a changé la main en []"),
        ("valeur(numero)", "valeur[numero]", "error", "Une fonction est nommée sans être appelée"),
    ],
    "blackjack-hit": [
        ("pop(0)", "pop()", "fail", "main_joueur vaut"),
        (".pop(0)", "[0]", "fail", "paquet vaut"),
        ("> 21", ">= 21", "fail", "il reste d’office"),
        ("global manche_finie", "pass", "fail", "« global manche_finie »"),
    ],
    "blackjack-stand": [
        (" < ", " <= ", "fail", "elle n’est pas derrière"),
        ("while", "if", "fail", "elle prend 2 cartes"),
        ("total(main_joueur)", "17", "fail", "elle ne tire pas"),
        ("main_banque.append(paquet.pop(0))", "paquet.pop(0)", "error", "La liste est vide"),
    ],
    "blackjack-winner": [
        ("total_joueur > 21", "False", "fail", "gagnant(22, 2) rend 'joueur'"),
        ("total_joueur > 21", "total_joueur >= 21", "fail", "gagnant(21, 2) rend 'banque'"),
        ("total_banque > 21 or ", "", "fail", "la banque a dépassé 21"),
        ('"personne"', "personne", "error", "il lui faut des guillemets"),
    ],
}  # fmt: skip
