"""The end of a game: a celebration made of its cards, the stars, and the review folded away."""

from tapis.memory.records import Records
from tapis.memory.review import pairs_won, review, score_of
from tapis.memory.session import Session
from tapis.texts import Text, figure
from tapis.web.cards import faces
from tapis.web.dom import find_all
from tapis.web.memory.table import scoreboard
from tapis.web.memory.table.narration import seat_name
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
PLAY_AGAIN = Text("Rejouer", "Play again")
NEW_GAME = Text("Nouvelle partie", "New game")


def draw(session: Session) -> None:
    game = session.game
    over, panel, again = game.rules.is_over(), view("#ending"), view("[data-action=again]")
    panel.mark("hidden", not over)
    again.write(PLAY_AGAIN() if over else NEW_GAME())
    again.mark("class", "primary" if over else None)
    view("#tapis").mark("data-over", over)
    if not over:
        return
    if find_all("#tapis :focus-visible"):  # The review covers the card that has the focus.
        again.element.focus()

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
            if session.entry.record and best == score_of(game):
                title = NEW_RECORD()
    else:
        for seat, slips in enumerate(result.slips):
            lines.append((SLIPS_OF(name=seat_name(session, seat)), figure(slips)))

    panel.part("h2").write(title)
    _celebrate(session)
    view("#ending-moves").write(MOVES(n=result.moves) if solo and not session.for_child else "")
    view("[data-action=challenge]").mark("hidden", not solo)
    view("[data-action=send-result]").mark("hidden", not (solo and game.deck))
    stars = view("#stars")
    stars.mark("hidden", not solo)
    stars.mark("data-stars", result.stars)
    stars.mark("aria-label", STARS(n=result.stars))
    for row, (name, value) in zip(panel.part("dl").fill("fact", len(lines)), lines, strict=True):
        row.part("dt").write(name)
        row.part("dd").write(value)
    panel.part("details .hint").write(NO_RECORD() if solo and game.helped else "")


def _celebrate(session: Session) -> None:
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


def _title(session: Session) -> str:
    game = session.game
    if len(game.winners) > 1:
        return DRAW()
    if game.settings.players > 1:
        return WINS(name=seat_name(session, game.winners[0]))
    return WELL_DONE() if game.outcome == "win" else LOST()
