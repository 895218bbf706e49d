"""The end of a game: a celebration made of its cards, the stars, and the review folded away."""

from tapis import duel_words
from tapis.memory.records import Records
from tapis.memory.review import review, score_of
from tapis.memory.session import MemorySession
from tapis.texts import Text, figure
from tapis.web.cards import faces
from tapis.web.dom import find_all
from tapis.web.memory.views import scoreboard
from tapis.web.memory.views.duel import MOVES, rivalry
from tapis.web.memory.views.narration import seat_name
from tapis.web.view import view

LARGEST_FAN, MOST_WORDS, RAINDROPS = 10, 6, 24

WELL_DONE = Text("Bravo !", "Well done!")
NEW_RECORD = Text("Nouveau record !", "A new record!")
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
PLAY_AGAIN = Text("Rejouer", "Play again")
NEW_GAME = Text("Nouvelle partie", "New game")


def draw(session: MemorySession) -> None:
    game, setup, entry = session.game, session.setup, session.play.entry
    over, panel = game.rules.is_over(), view("#ending")
    had_focus = over and find_all("#tapis :focus-visible")
    panel.mark("hidden", not over)
    view("[data-action=again]").write(PLAY_AGAIN() if over else NEW_GAME())
    view("#tapis").mark("data-over", over)
    first = _draw_buttons(session) if over else None
    for action in ("again", "next-level", "next-deal", "challenge"):
        button = view(f"[data-action={action}]")
        button.mark("class", "primary" if action == first else None)
        button.mark("aria-disabled", "true" if over and session.play.ending_waits else None)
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
            if entry.record and best == score_of(game) and not entry.challenge:
                title = NEW_RECORD()
    else:
        for seat, slips in enumerate(result.slips):
            lines.append((SLIPS_OF(name=seat_name(session, seat)), figure(slips)))

    panel.part("h2").write(title)
    _celebrate(session)
    view("#ending-moves").write(MOVES(n=result.moves) if solo and not setup.for_child else "")
    stars = view("#stars")
    stars.mark("hidden", not solo or setup.for_child)
    stars.mark("data-stars", result.stars)
    stars.mark("aria-label", STARS(n=result.stars))
    for row, (name, value) in zip(panel.part("dl").fill("fact", len(lines)), lines, strict=True):
        row.part("dt").write(name)
        row.part("dd").write(value)
    panel.part("details .hint").write(NO_RECORD() if solo and game.helped else "")


def _draw_buttons(session: MemorySession) -> str:
    """One thing to do next, which this gives, and one way to share."""
    game, duel = session.game, rivalry(session)
    shares = game.settings.seats == 1 and not session.setup.for_child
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
    challenge.write(duel_words.button(duel))
    main, other = (result, challenge) if game.deck and not duel else (challenge, result)
    for button, place in ((main, "#ending .share"), (other, "#ending details .buttons")):
        if not button.element.matches(f"{place} > *"):
            view(place).element.prepend(button.element)
    if duel:
        return "next-deal" if is_reply else "challenge"
    return "next-level" if session.next_size else "again"


def _celebrate(session: MemorySession) -> None:
    game = session.game
    won = [motif for seat in game.winners for motif in game.piles[seat]]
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
        return duel_words.verdict(duel)
    if len(game.winners) > 1:
        return duel_words.DRAW()
    if game.settings.players > 1:
        return duel_words.WINS(name=seat_name(session, game.winners[0]))
    return WELL_DONE() if game.outcome == "win" else LOST()
