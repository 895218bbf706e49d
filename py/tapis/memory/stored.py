"""What Memory keeps, as one tab sees it. docs/reference/memory.md describes each format."""

from zlib import crc32

from tapis import saves
from tapis.decks.deck import read_deck, write_deck
from tapis.memory.collection import Collection, collection_slot
from tapis.memory.doors import ADDRESSES, Door
from tapis.memory.game import Game, read_game, write_game
from tapis.memory.records import Records, records_slot
from tapis.memory.request import Request
from tapis.memory.results import Results
from tapis.memory.review import review, score_of
from tapis.memory.saved_games import Entry, SavedGames, adding, read_games, to_resume, write_games
from tapis.memory.settings import Settings
from tapis.memory.setup import Setup
from tapis.seats import Seat, Seating
from tapis.slots import Slot
from tapis.under_way import Note, UnderWay
from tapis.visit import Visit

DEALS_REMEMBERED = 500


class Stored:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.setup, storage = visit, Setup(visit.storage), visit.storage
        self.games = Slot("memory.games", 4, read_games, write_games, storage)
        self.deck = Slot("memory.deck", 3, read_deck, write_deck, storage)
        self.collection, self._under_way = collection_slot(storage), UnderWay(storage)
        self.seating = Seating(visit)
        self.records, self.results = records_slot(storage), Results(visit)
        self._shown = Slot("memory.shown", 1, _read_deals, lambda d: {"deals": d}, storage)

    def to_resume(self, request: Request, own: bool) -> Entry | None:
        """A game that waits for this request, or if `own` this tab's, even one that is over."""
        saved, tab = self.games.load() or (), self.visit.tab

        def waits(entry: Entry) -> bool:
            if entry.door is not self.setup.door and not (request.deal and self._is_adult(entry)):
                return False
            if entry.is_under_way:
                return bool(request.deal) or not entry.left
            return entry is saved[-1] and entry.game.deck is not None and not entry.link

        wanted = tuple(entry for entry in saved if waits(entry) or (own and entry.tab == tab))
        entry = to_resume(wanted, tab, request.key)
        if entry is None:
            return None
        origin, game = entry.dealer, read_game(write_game(entry.game))
        return entry._replace(tab=tab, origin="" if origin == tab else origin, game=game)

    def twin_of(self, entry: Entry) -> Entry | None:
        return next((e for e in self.games.load() or () if e.identity == entry.identity), None)

    def keep(self, entry: Entry) -> None:
        """Save a game, for every tab that plays it."""
        entry = entry._replace(left=False)
        saved = tuple(
            entry._replace(tab=old.tab, origin=old.origin)
            if old.identity == entry.identity
            else old
            for old in self.games.load() or ()
        )
        self._save(adding(saved, entry), entry.door)

    def give_up(self, entry: Entry) -> None:
        """No new tab will resume this game, unless it asks for that very deal."""
        saved = self.games.load() or ()
        saved = tuple(e._replace(left=True) if e.identity == entry.identity else e for e in saved)
        if "deal=" in entry.link:
            kept = entry._replace(tab=self.visit.new_seed(), origin=entry.dealer, left=True)
            saved = adding(tuple(e for e in saved if e.tab != entry.tab), kept)
        self._save(saved, entry.door)

    def _save(self, saved: SavedGames, door: Door) -> None:
        self.games.save(saved)
        if door in ADDRESSES and any(each.door is door and each.is_waiting for each in saved):
            self._under_way.note(Note(door, f"memory.html{ADDRESSES[door]}"))
        else:
            self._under_way.drop(door)

    def _is_adult(self, entry: Entry) -> bool:
        return Door.CHILD not in (entry.door, self.setup.door)

    def note_shown(self, game: Game) -> bool:
        """Remember that cards of this deal have been seen. True if some already had been."""
        deals = self._shown.load() or []
        digest = crc32(ascii((game.seed, game.rules.motifs_cartes)).encode())
        if digest not in deals:
            self._shown.save([*deals, digest][-DEALS_REMEMBERED:])
        return digest in deals

    def collect(self, entry: Entry, seats: list[Seat]) -> None:
        """Give each seat what it has won. A child's game gives pictures and nothing else."""
        game, theme, counts = entry.game, entry.game.settings.theme, not self.setup.for_child
        is_today = (game.seed, game.settings, game.deck) == (self.visit.today, Settings(), None)
        is_daily = counts and (is_today or entry.door is Door.DAILY)
        if is_daily or entry.is_duel:
            self.results.keep(entry, is_daily)
        if game.deck:
            return
        stars = {(theme, game.pairs): review(game).stars} if counts and score_of(game) else {}
        daily = game.seed if is_daily else ""
        for seat, pile in zip(seats, game.piles, strict=False):
            if seat.storage and pile:
                won = Collection(stars, frozenset((theme, motif) for motif in pile), daily)
                own = collection_slot(seat.storage)
                kept = own.load() or Collection({})
                if daily and kept.daily > self.visit.today:  # A wrong clock's.
                    kept = kept._replace(daily="")
                own.save(kept.joined(won))

    def keep_score(self, game: Game) -> bool:
        """True if the game has beaten a record."""
        score, records = score_of(game), self.records.load() or Records()
        if score is None or self.setup.for_child:
            return False
        self.records.save(records.adding(score))
        best = records.best_for(score.pairs)
        return best is not None and (score.moves, score.seconds) < (best.moves, best.seconds)


def _read_deals(data: saves.Data) -> list[int]:
    return [saves.integer(deal) for deal in saves.items(data.get("deals"), DEALS_REMEMBERED)]
