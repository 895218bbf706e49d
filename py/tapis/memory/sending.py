"""A finished game on its way to a rival. Until it is sent, the menu leads back to it."""

from contextlib import suppress

from tapis.duels import Duel, Sender
from tapis.memory.challenge import rivalry_of, write_challenge
from tapis.memory.game import deal
from tapis.memory.request import LONGEST_CHALLENGE, Request
from tapis.memory.rules import Result
from tapis.memory.session import MemorySession
from tapis.refusal import Refusal
from tapis.saves import Damaged
from tapis.texts import Text
from tapis.under_way import Note, UnderWay

NO_CHALLENGE = Text(
    "Cette partie ne tient pas dans un défi : elle est trop longue, ou son paquet a changé.",
    "This game does not fit in a challenge: it is too long, or its deck has changed.",
)


def note_unsent(session: MemorySession) -> None:
    """A watcher, for the moment when a duel's game ends."""
    if session.play.news is Result.PAIR and session.game.all_found and (note := _note(session)):
        UnderWay(session.visit.storage).note(note)


def send(session: MemorySession) -> Request:
    """The link for the rival: a new challenge, or the reply to theirs."""
    game, entry, visit = session.game, session.play.entry, session.visit
    code, dealt = write_challenge(game), deal(game.seed, game.settings, session.deck)
    if dealt.deck != game.deck or len(code) > LONGEST_CHALLENGE:
        raise Refusal(NO_CHALLENGE)
    held, answering = Duel(visit.new_seed()[:8]), ""
    with suppress(Damaged):
        if known := rivalry_of(game, entry.challenge, entry.duel):
            held, answering = known.duel, entry.challenge
    session.stored.results.keep(entry)
    if _note(session) in (notes := UnderWay(visit.storage)).notes:
        notes.drop("duel")
    duel = Sender(visit).send(held, answering)
    return Request(game.seed, game.settings, session.deck, challenge=code, duel=duel)


def _note(session: MemorySession) -> Note | None:
    game, entry, fragment = session.game, session.play.entry, session.request.fragment
    if not entry.is_duel or (game.deck and not fragment):
        return None
    link = Request(game.seed, game.settings, None, fragment, entry.challenge, duel=entry.duel)
    return Note("duel", f"memory.html{link.address}")
