"""The review that appears on the empty table."""

from tapis.memory.game import Game
from tapis.memory.records import Records, Score
from tapis.memory.review import perfect_moves, review
from tapis.texts import Text, figure
from tapis.web.dom import fill, find, find_all, mark, write
from tapis.web.memory import stored
from tapis.web.memory.narration import seat_name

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


def score_of(game: Game) -> Score | None:
    if game.settings.seats > 1 or game.helped:
        return None
    return Score(game.pairs, game.rules.moves, int(game.seconds), perfect_moves(game))


def keep_record(game: Game) -> None:
    if score := score_of(game):
        stored.RECORDS.save((stored.RECORDS.load() or Records()).adding(score))


def draw(game: Game) -> None:
    over, panel, again = game.rules.is_over(), find("#ending"), find("[data-action=again]")
    mark(panel, "hidden", not over)
    write(again, PLAY_AGAIN() if over else NEW_GAME())
    again.classList.toggle("primary", over)
    if not over:
        return
    if find_all("#tapis :focus-visible"):  # The review covers the card that has the focus.
        again.focus()

    result, solo = review(game), game.settings.seats == 1
    lines = [
        (YOUR_MOVES() if solo else ALL_MOVES(), figure(result.moves)),
        (PERFECT(), figure(result.perfect)),
    ]
    title = _title(game)
    if solo:
        lines += [(AVERAGE(), figure(result.average, ".2f")), (SLIPS(), figure(result.slips[0]))]
        records = stored.RECORDS.load() or Records()
        if best := records.best_for(game.pairs):
            lines.append((BEST(), figure(best.moves)))
            played = sum(score.pairs == game.pairs for score in records.recent)
            if best == score_of(game) and played > 1:
                title = NEW_RECORD()
    else:
        for seat, slips in enumerate(result.slips):
            lines.append((SLIPS_OF(name=seat_name(game, seat)), figure(slips)))

    write(find("h2", panel), title)
    stars = find("#stars")
    mark(stars, "hidden", not solo)
    mark(stars, "data-stars", result.stars)
    mark(stars, "aria-label", STARS(n=result.stars))
    for row, (name, value) in zip(fill(find("dl", panel), "fact", len(lines)), lines, strict=True):
        write(row.firstElementChild, name)
        write(row.lastElementChild, value)
    write(find(".hint", panel), NO_RECORD() if solo and game.helped else "")


def _title(game: Game) -> str:
    if len(game.winners) > 1:
        return DRAW()
    if game.settings.players > 1:
        return WINS(name=seat_name(game, game.winners[0]))
    return WELL_DONE() if game.outcome == "win" else LOST()
