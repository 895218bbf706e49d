"""A friend's challenge: the moves to beat, then who did better, pair by pair."""

from tapis import duel_words
from tapis.decks.lettering import with_soft_hyphens
from tapis.duels import write_duel
from tapis.memory.challenge import pair_turns
from tapis.memory.sending import note_unsent
from tapis.memory.session import MemorySession
from tapis.web import messages
from tapis.web.cards import faces
from tapis.web.dom import find
from tapis.web.events import on_action
from tapis.web.memory.views.duel import result, rivalry
from tapis.web.view import view


def mount(session: MemorySession) -> None:
    async def next_deal() -> None:
        if duel := rivalry(session):
            await session.play_duel(duel.standing.next_deal, write_duel(duel.standing))
            find('#tapis [tabindex="0"]').focus()

    on_action("next-deal", next_deal, destroys=True)
    session.watchers.append(lambda: _draw(session))
    session.watchers.append(lambda: note_unsent(session))
    if session.is_own_link:
        messages.notify(duel_words.OWN_LINK)
    session.refresh()


def _draw(session: MemorySession) -> None:
    game, duel = session.game, rivalry(session)
    rival = duel.rival if duel else None
    view("#to-beat").mark("hidden", not rival)
    view("#ending").mark("data-duel", bool(rival))
    view("#duel-pairs").mark("hidden", not rival)
    if not (duel and rival):
        return
    view("#to-beat b").write(rival.rules.moves)
    view("#to-beat img").mark("src", duel.duel.picture)
    view("#to-beat img").mark("hidden", not session.play.entry.duel)
    if game.rules.is_over():
        view("#duel h3").write(result(duel))
        view("#duel-helped").write(duel_words.who_saw(duel))
        view("#duel-mine").mark("src", session.visit.player.picture)
        view("#duel-theirs").mark("src", duel.duel.picture)
        view("#duel-score").write(f"{duel.standing.won}–{duel.standing.lost}")
        items = view("#duel-pairs ol").fill("duel-pair", game.pairs)
        for item, (motif, mine, theirs) in zip(items, pair_turns(game, rival), strict=True):
            face = faces.loaded[game].motifs[motif]
            is_text = face.picture.startswith(faces.TEXT_CARD)  # Too small to read on its card.
            faces.show(item.part("img"), face.picture)
            item.part("img").mark("alt", face.name())
            item.part("img").mark("hidden", is_text)
            item.part("span").write(with_soft_hyphens(face.name()) if is_text else "")
            item.part("b").write(f"{mine}–{theirs}")
            item.mark("data-better", "me" if mine < theirs else mine > theirs and "rival")
