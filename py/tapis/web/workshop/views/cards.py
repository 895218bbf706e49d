"""The table beside the editor. It draws whatever the variables hold, sensible or not."""

from dataclasses import replace

from tapis.card_names import card_name
from tapis.memory.rules import FACE_DOWN, FACE_UP, REMOVED
from tapis.memory.themes import THEMES
from tapis.texts import Text
from tapis.web import messages, pictures
from tapis.web.view import View, view
from tapis.web.workshop.views import verdict
from tapis.workshop.checking.cases import shown
from tapis.workshop.playing.tables import MOST_CARDS
from tapis.workshop.running.remote import Variables, same
from tapis.workshop.session import WorkshopSession
from tapis.workshop.steps import OWN, STEPS, VARIABLES, lessons

BACK = "images/fondcarte.png"
MOTIFS = THEMES["classic"]
TOP_OF_THE_DECK = 5

FAILING_CASE = Text("L'essai qui échoue", "The trial that fails")
YOUR_GAME = Text("La table, avec votre code", "The table, with your code")
OUR_GAME = Text("La table, avec notre code", "The table, with our code")
YOUR_PLAYER = Text("Votre joueur", "Your player")
WALKED = Text("La table, à ce pas", "The table, at this step")
CARD = Text("Carte {n} : {face}", "Card {n}: {face}")
HIDDEN, GONE = Text("face cachée", "face down"), Text("retirée", "removed")
MOVES = Text("{n:coup|coups}", "{n:move|moves}")
WON = Text("Bravo, la partie est finie !", "Well done, the game is over!")
WINNERS = {
    "joueur": Text("Vous gagnez !", "You win!"),
    "banque": Text("La banque gagne.", "The bank wins."),
    "personne": Text("Égalité.", "A tie."),
}
UNKNOWN_WINNER = Text("gagnant a rendu {value}", "gagnant returned {value}")
TOTALS = Text("Vous : {player}. Banque : {bank}.", "You: {player}. Bank: {bank}.")
BACK_TO_GAME = Text("Jouer avec mon code", "Play with my code")
AGAIN = Text("Nouvelle partie", "New game")
YOURS, OURS = Text("votre code", "your code"), Text("notre code", "our code")


def draw(session: WorkshopSession) -> None:
    step, table, film = session.step, session.bench.table, session.replays.film
    walk, side = session.replays.walk, view("#table")
    failure = session.verdict if session.shows_failure and not walk else None
    game = None if failure or walk else table
    if walk:
        scene, title = walk.scene, WALKED
    elif failure and failure.scene:
        scene, title = failure.scene, FAILING_CASE
    elif step.is_challenge:
        scene, title = film.scene(session.replays.frame) if film else _unplayed(), YOUR_PLAYER
    else:
        scene, title = (
            table.variables if table else {},
            YOUR_GAME if session.bench.yours else OUR_GAME,
        )
    view("main").mark("data-no-table", step.course == OWN or bool(walk and not scene))
    side.mark("data-step", step.id)
    side.mark("data-free", step.is_free)
    side.mark(
        "data-shows", "walk" if walk else "failure" if failure else "game" if game else "player"
    )
    side.mark("aria-busy", "true" if session.bench.is_busy else None)
    side.part("h2").write(title())

    is_memory = step.course == "memory"
    view("#memory-cards").mark("hidden", not is_memory)
    view("#seats").mark("hidden", is_memory or step.is_challenge)
    if is_memory:
        lit = walk.lit if walk else [*failure.lit] if failure else []
        _draw_memory(scene, lit, playable=bool(game), takes_words=step.is_free)
    else:
        for seat in ("banque", "joueur"):
            _draw_hand(view(f"#main-{seat}"), scene, f"main_{seat}", f"total_{seat}")
        deck = _items(scene.get("paquet"))
        top = (
            {"top": deck[:TOP_OF_THE_DECK], "size": len(deck)} if walk and "paquet" in scene else {}
        )
        _draw_hand(view("#paquet"), top, "top", "size")

    for action in ("carte", "reste"):
        button = view(f"[data-action={action}]")
        button.mark("hidden", is_memory or not game)
        button.mark("aria-disabled", "true" if scene.get("manche_finie") else None)
    view("[data-action=again]").mark("hidden", not table or bool(walk))
    view("[data-action=trace-click]").mark("hidden", not (game and session.last_press))
    view("[data-action=again]").write(BACK_TO_GAME() if failure else AGAIN())
    trouble = game.trouble if game else None
    view("#trouble").mark("hidden", not trouble)
    if trouble and trouble.error and session.verdict and trouble.error == session.verdict.error:
        trouble = replace(trouble, notes=[])  # They are under the editor already.
    verdict.explain(view("#trouble"), trouble, session)
    _say(session, scene, game.ending if game else None)

    names = [name for name in VARIABLES[step.course] if name in scene] if table and not walk else []
    for row, name in zip(view("#variables").fill("variable", len(names)), names, strict=True):
        row.part("dt").write(name)
        row.part("dd").write(_brief(scene[name]) if name == "paquet" else shown(scene[name]))
    view("#calls").write("\n".join(game.calls) if game else "")
    functions = [(name, s.id) for s in lessons(step.course) for name in s.functions]
    functions = functions if game and not step.is_free else []
    view("#key").mark("hidden", not functions)
    items = view("#functions").fill("function", len(functions))
    for item, (name, id) in zip(items, functions, strict=True):
        item.part("code").write(name)
        item.part("span").write(YOURS() if name in session.bench.yours else OURS())
        item.mark("data-yours", name in session.bench.yours)
        item.mark("title", STEPS[id].title())


def _say(session: WorkshopSession, scene: Variables, ending: object) -> None:
    if "coups" in scene:
        view("#film-moves").write(MOVES(n=scene["coups"]))
    spoken = ""
    if "total_banque" in scene and not session.replays.walk:
        spoken = TOTALS(player=shown(scene["total_joueur"]), bank=shown(scene["total_banque"]))
    if isinstance(ending, list):
        (winner,) = ending
        said = UNKNOWN_WINNER(value=shown(winner))
        if isinstance(winner, str) and (winner in WINNERS or session.step.is_free):
            said = WINNERS[winner]() if winner in WINNERS else winner
        messages.say(said, spoken, "end")
    else:
        messages.say(WON() if ending else "", spoken, "end" if ending else None)


def _unplayed() -> Variables:
    return {"motifs_cartes": [1] * 20, "etats_cartes": [FACE_DOWN] * 20}


def _items(value: object) -> list[object]:
    return value[:MOST_CARDS] if isinstance(value, list) else []


def _brief(deck: object) -> str:
    is_long = isinstance(deck, list) and len(deck) > 6
    return shown(_items(deck)[:6]).removesuffix("]") + ", …]" if is_long else shown(deck)


def _draw_memory(scene: Variables, lit: list[int], playable: bool, takes_words: bool) -> None:
    motifs, grid = _items(scene.get("motifs_cartes")), view("#memory-cards")
    states = _items(scene.get("etats_cartes", [FACE_UP] * len(motifs)))
    columns = (
        3 if len(motifs) in (2, 6) else 4 if len(motifs) <= 16 else 5 if len(motifs) <= 25 else 8
    )
    grid.mark("style", f"--columns: {columns}; --rows: {-(-len(motifs) // columns) or 1}")
    for number, (card, motif) in enumerate(
        zip(grid.fill("memory-card", len(motifs)), motifs, strict=True)
    ):
        state = states[number] if number < len(states) else None
        picture, face, odd = BACK, GONE() if same(state, REMOVED) else HIDDEN(), ""
        if state == FACE_UP and type(motif) is int and 1 <= motif <= len(MOTIFS):
            picture, face = MOTIFS[motif - 1].picture, MOTIFS[motif - 1].name()
        elif state == FACE_UP:
            face = odd = motif or " " if takes_words and isinstance(motif, str) else shown(motif)
        card.mark("data-card", number)
        card.mark("data-etat", shown(state))
        card.mark("data-lit", number in lit)
        card.mark("aria-label", CARD(n=number, face=face))
        card.mark("aria-disabled", None if playable else "true")
        card.mark("tabindex", None if playable else -1)
        card.part("img").mark("src", picture)
        card.part("small").write(number)
        card.part("b").write(odd)
        card.part("b").mark("style", f"--letters: {_width(odd)}")


def _width(words: str) -> int:
    """The letters of the longest word. An emoji, however it is put together, is as wide as two."""
    letters = [sum(c.isalnum() or c.isascii() for c in word) for word in words.split()]
    return max(2, *letters, int((2 * sum(letters)) ** 0.5))


def _draw_hand(seat: View, scene: Variables, name: str, total: str) -> None:
    seat.mark("hidden", not scene.keys() & {name, total})
    hand = _items(scene.get(name))
    seat.part(".total").write(shown(scene[total]) if total in scene else "")
    for card, number in zip(seat.part(".hand").fill("playing-card", len(hand)), hand, strict=True):
        real = number if type(number) is int and 1 <= number <= 52 else 0
        card.part("img").mark("srcset", pictures.in_language(f"images/{real}.png"))
        card.part("img").mark("src", f"images/{real}.png" if real else BACK)
        card.part("img").mark("alt", card_name(real)() if real else "?")
        card.part("small").write(shown(number))
