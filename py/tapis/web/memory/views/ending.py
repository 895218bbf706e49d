"""The end of a game: a celebration made of its cards, the stars, and the review folded away."""

from tapis.memory.records import Records
from tapis.memory.review import pairs_won, review, score_of
from tapis.memory.session import MemorySession
from tapis.texts import Text, figure
from tapis.web.cards import faces
from tapis.web.dom import find_all
from tapis.web.memory.views import duel_words, scoreboard
from tapis.web.memory.views.duel_words import rivalry
from tapis.web.memory.views.narration import seat_name
from tapis.web.view import view

LARGEST_FAN, MOST_WORDS, RAINDROPS = 10, 6, 24

MOVES = Text("{n:coup|coups}", "{n:move|moves}")
WELL_DONE = Text("Bravo !", "Well done!")
NEW_RECORD = Text("Nouveau record !", "A new record!")
DRAW = Text("Égalité !", "A draw!")
WINS = Text("{name} gagne !", "{name} wins!")
LOST = Text("Bien essayé !", "Nice try!")
STARS = Text("{n:étoile|étoiles} sur 3", "{n:star|stars} out of 3")

YOUR_MOVES = Text("Vos coups", "Your moves")
ALL_MOVES = Text("Coups joués", "Moves played")
PERFECT = Text("Une mémoire parfaite, sur cette donne", "A perfect memory, on this deal")
AVERAGE = Text("Une mémoire parfaite, en moyenne", "A perfect memory, on average")
SLIPS = Text("Cartes déjà vues, puis manquées", "Cards already seen, then missed")
SLIPS_OF = Text("{name} : cartes vues, puis manquées", "{name}: cards seen, then missed")
BEST = Text("Votre record", "Your best")
NO_RECORD = Text(
    "Les cartes ont été montrées : cette partie ne compte pas pour les records.",
    "The cards were shown, so this game sets no record.",
)
NEXT_LEVEL = Text("Niveau suivant : {n:paire|paires}", "Next level: {n:pair|pairs}")
CHALLENGE = Text("Lancer un défi", "Challenge a friend")
REPLY, SEND = (
    Text("Répondre au défi", "Reply to the challenge"),
    Text("Envoyer le défi", "Send the challenge"),
)
PLAY_AGAIN = Text("Rejouer", "Play again")
NEW_GAME = Text("Nouvelle partie", "New game")


def draw(session: MemorySession) -> None:
    game = session.game
    over, panel = game.rules.is_over(), view("#ending")
    had_focus = over and find_all("#tapis :focus-visible")
    panel.mark("hidden", not over)
    view("[data-action=again]").write(PLAY_AGAIN() if over else NEW_GAME())
    view("#tapis").mark("data-over", over)
    first = _draw_buttons(session) if over else None
    for action in ("again", "next-level", "next-deal", "challenge"):
        button = view(f"[data-action={action}]")
        button.mark("class", "primary" if action == first else None)
        button.mark("aria-disabled", "true" if over and session.ending_waits else None)
    if not over:
        return
    if had_focus:  # The ending covers that card.
        view(f"[data-action={first}]").element.focus()

    result, solo = review(game), game.settings.seats == 1
    lines = [
        (YOUR_MOVES() if solo else ALL_MOVES(), figure(result.moves)),
        (PERFECT(), figure(result.perfect)),
    ]
    title = _title(session)
    if solo:
        lines += [(AVERAGE(), figure(result.average, ".2f")), (SLIPS(), figure(result.slips[0]))]
        records = session.stored.records.load() or Records()
        if best := records.best_for(game.pairs):
            lines.append((BEST(), figure(best.moves)))
            if session.entry.record and best == score_of(game) and not session.entry.challenge:
                title = NEW_RECORD()
    else:
        for seat, slips in enumerate(result.slips):
            lines.append((SLIPS_OF(name=seat_name(session, seat)), figure(slips)))

    panel.part("h2").write(title)
    _celebrate(session)
    view("#ending-moves").write(MOVES(n=result.moves) if solo and not session.for_child else "")
    stars = view("#stars")
    stars.mark("hidden", not solo or session.for_child)
    stars.mark("data-stars", result.stars)
    stars.mark("aria-label", STARS(n=result.stars))
    for row, (name, value) in zip(panel.part("dl").fill("fact", len(lines)), lines, strict=True):
        row.part("dt").write(name)
        row.part("dd").write(value)
    panel.part("details .hint").write(NO_RECORD() if solo and game.helped else "")


def _draw_buttons(session: MemorySession) -> str:
    """One thing to do next, which this gives, and one way to share."""
    game, duel = session.game, rivalry(session)
    shares = game.settings.seats == 1 and not session.for_child
    is_reply = bool(duel and duel.is_reply)
    shown = {
        "next-level": session.next_size and not duel,
        "next-deal": is_reply,
        "challenge": shares and not is_reply,
        "send-result": shares and game.deck,
    }
    for action, is_shown in shown.items():
        view(f"[data-action={action}]").mark("hidden", not is_shown)
    view("[data-action=next-level]").write(NEXT_LEVEL(n=session.next_size or 0))
    challenge, result = view("[data-action=challenge]"), view("[data-action=send-result]")
    challenge.write(CHALLENGE() if not duel else REPLY() if duel.rival else SEND())
    main, other = (result, challenge) if game.deck and not duel else (challenge, result)
    for button, place in ((main, "#ending .share"), (other, "#ending details .buttons")):
        if not button.element.matches(f"{place} > *"):
            view(place).element.prepend(button.element)
    if duel:
        return "next-deal" if is_reply else "challenge"
    return "next-level" if session.next_size else "again"


def _celebrate(session: MemorySession) -> None:
    game, piles = session.game, pairs_won(session.game)
    won = [motif for seat in game.winners for motif in piles[seat]]
    words = faces.loaded[game].has_words
    view("#ending").mark("data-words", words)
    faces.show_all(view("#fan"), game, won[-(MOST_WORDS if words else LARGEST_FAN) :])
    faces.show_all(view("#rain"), game, (won * RAINDROPS)[:RAINDROPS])
    champions = game.winners if game.settings.seats > 1 else []
    for holder, seat in zip(
        view("#champions").fill("champion", len(champions)), champions, strict=True
    ):
        scoreboard.draw_portrait(holder, session, seat)


def _title(session: MemorySession) -> str:
    game = session.game
    if (duel := rivalry(session)) and duel.rival:
        return duel_words.title(duel)
    if len(game.winners) > 1:
        return DRAW()
    if game.settings.players > 1:
        return WINS(name=seat_name(session, game.winners[0]))
    return WELL_DONE() if game.outcome == "win" else LOST()
