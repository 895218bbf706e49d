"""Which game of Memory is on the table: what to resume or deal, and whose settings apply."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from tapis.decks.deck import Deck
from tapis.duels import Sender
from tapis.memory.doors import ADDRESSES, Door
from tapis.memory.game import Game, deal
from tapis.memory.play import Play
from tapis.memory.request import Request
from tapis.memory.saved_games import Entry
from tapis.memory.settings import SIZES, Settings
from tapis.memory.stored import Stored
from tapis.sessions import BaseSession
from tapis.visit import Visit


class GivenUp(NamedTuple):
    entry: Entry
    deck: Deck | None
    request: Request


class MemorySession(BaseSession):
    play: Play
    game: Game
    deck: Deck | None  # The whole deck in play, of which the game may hold a sample.

    def __init__(
        self,
        visit: Visit,
        load_cards: Callable[[Game], Awaitable[object]],
        find_deck: Callable[[str], Awaitable[Deck | None]],
        is_covered: Callable[[], bool] = bool,
    ) -> None:
        """`find_deck` reads the library. `is_covered` tells whether a dialog hides the table."""
        super().__init__()
        self.visit, self.stored = visit, Stored(visit)
        self.setup = self.stored.setup
        self._load_cards, self._find_deck, self._is_covered = load_cards, find_deck, is_covered
        self.request = Request()  # What the address asks for.
        self.is_own_link = False  # The player has opened a link that they had sent.
        self.was_waiting = False  # The game was under way behind its door.
        self._given_up: GivenUp | None = None
        self._wanted: Game | None = None

    @property
    def given_up(self) -> GivenUp | None:
        """The game that this one has replaced, until a card is turned."""
        return None if self.play.is_touched else self._given_up

    @property
    def next_size(self) -> int | None:
        """One size up from a solo game, if its cards allow that."""
        most = len(self.deck.pairs) if self.deck else SIZES[-1]
        sizes = (min(size, most) for size in SIZES if self.game.settings.seats == 1)
        asked = max(self.game.pairs, self.game.settings.pairs)
        return next((size for size in sizes if size > asked), None)

    @property
    def next_settings(self) -> Settings:
        """A link's settings last while its address does. After that, the player's own apply."""
        return self.request.settings or (Settings() if self.request.deck else self._usual)

    @property
    def _usual(self) -> Settings:
        """The door for two seats those who were chosen last, at either game."""
        count = len(self.stored.seating.chosen) if self.setup.door is Door.TWO else 0
        return self.setup.settings._replace(players=count) if count > 1 else self.setup.settings

    async def open(self, request: Request) -> None:
        """Resume what a link or the menu leads to, or else deal it."""
        if request.door and not request.deck:
            self.setup.enter(request.door)
            request = Request()
        elif request.child:
            self.setup.enter(Door.CHILD)
        link = Sender(self.visit).open(request.challenge, request.duel)
        request = request._replace(challenge=link.challenge, duel=link.duel)
        settings = request.settings or (Settings() if request.key else self._usual)
        self.is_own_link = link.is_own
        if entry := self.stored.to_resume(request, own=self._wanted is None):
            entry = entry._replace(
                challenge=request.challenge or entry.challenge, duel=request.duel or entry.duel
            )
        if request.deal:
            dealt = self._deal(settings, request.deck, "", request)
            done = self.stored.results.finished(dealt, link.mine)
            if done and not (entry and entry.game.turned == done.game.turned):
                entry = done
        entry = entry or self._deal(settings, request.deck, "", request)
        await self._set_table(entry, request.deck or await self._whole_deck(entry), request)

    async def again(self) -> None:
        with_deck = bool(self.request.key or not self.play.entry.link)
        await self._deal_again(self.next_settings, with_deck and bool(self.deck), self.request)

    async def start(self, settings: Settings, with_deck: bool = False, seed: str = "") -> None:
        """Deal a game with the player's own choices, which this door then keeps."""
        if self.setup.door is Door.TWO and settings.players == 1:
            self.setup.enter(Door.MAIN)
        elif self.setup.door is Door.MAIN and settings.players > 1:
            self.setup.enter(Door.TWO)
        await self._deal_again(settings, with_deck, Request(), seed)
        self.setup.keep(settings)

    async def seat_chosen(self) -> None:
        """Play with those who have just been chosen. If they are in the middle of it, go on."""
        chosen, game = self.stored.seating.chosen, self.game
        if not game.turned and len(chosen) == game.settings.players:
            self.follow_other_tabs()
        elif len(chosen) > 1 and (
            game.all_found or chosen != tuple(s.key for s in self.play.seats)
        ):
            settings = game.settings._replace(players=len(chosen), computer=None)
            await self.start(settings, bool(self.deck))

    async def next_level(self) -> None:
        """The same cards, one size up. A link's game changes none of the player's settings."""
        if self.next_size and self.game.rules.is_over():
            settings = self.game.settings._replace(pairs=self.next_size)
            if self.request.key:
                request = self.request._replace(settings=settings)
                await self._deal_again(settings, bool(self.deck), request)
            else:
                await self.start(settings, bool(self.deck))

    async def play_duel(self, deal: str, duel: str) -> None:
        """The next deal of a duel, with the same settings and the same deck."""
        asked = self.request
        await self.open(Request(deal, self.game.settings, asked.deck, asked.fragment, duel=duel))

    async def read_again(self) -> None:
        """Start as storage now says, once the player has been erased or that has been undone."""
        self.setup.enter(self.setup.door)
        self._wanted = self._given_up = None
        self.address = ADDRESSES[self.setup.door]
        await self.open(Request())

    async def play_deck(self, deck: Deck, source: str) -> None:
        request = Request(settings=self.request.settings)
        await self._set_table(self._deal(self.next_settings, deck, source, request), deck, request)

    def deck_is(self, source: str) -> None:
        """The deck in play is this one of the library, so the next game follows its edits."""
        self.play.entry = self.play.entry._replace(source=source)
        self.stored.keep(self.play.entry)

    async def latest_deck(self) -> Deck | None:
        source = self.play.entry.source
        return (source and await self._find_deck(source)) or self.deck

    async def undo(self) -> None:
        if self.given_up:
            await self._set_table(*self.given_up)

    def choose(self, **changes: Any) -> None:
        self.setup.choose(changes)
        self.play.catch_up()
        self.play.changed()

    def set_visible(self, visible: bool) -> None:
        self.play.set_visible(visible)

    def catch_up(self) -> bool:
        self.play.read_seats()
        return self.play.catch_up()

    async def _whole_deck(self, entry: Entry) -> Deck | None:
        """The deck that a saved game was dealt from, or else just the pairs on its table."""
        dealt = entry.game.deck
        if dealt is None:
            return None
        deck = self.stored.deck.load()  # The last one played, in any tab.
        if entry.source and not _holds(deck, dealt):
            deck = await self._find_deck(entry.source)
        return deck if _holds(deck, dealt) else dealt

    async def _deal_again(
        self, settings: Settings, with_deck: bool, request: Request, seed: str = ""
    ) -> None:
        deck = await self.latest_deck() if with_deck else None
        if request.deck != deck:
            request = request._replace(deck=None, fragment="")
        request = request._replace(deal=None, challenge="", duel="")
        entry = self._deal(settings, deck, self.play.entry.source * with_deck, request, seed)
        await self._set_table(entry, deck, request)

    def _deal(
        self, settings: Settings, deck: Deck | None, source: str, request: Request, seed: str = ""
    ) -> Entry:
        game = deal(request.deal or seed or self.visit.new_seed(), settings, deck)
        is_daily = request == Request(deal=self.visit.today) and not self.setup.for_child
        entry = Entry(self.visit.tab, request.key, game, source, challenge=request.challenge)
        return entry._replace(duel=request.duel, door=Door.DAILY if is_daily else self.setup.door)

    async def _set_table(self, entry: Entry, deck: Deck | None, request: Request) -> None:
        first, self._wanted = self._wanted is None, entry.game
        await self._load_cards(entry.game)
        if self._wanted is not entry.game:  # Another game was asked for in the meantime.
            return
        play = Play(entry, self.stored, self.refresh, self._is_covered)
        if not first:
            self._leave_for(play)
            asked = request._replace(child=self.setup.for_child).address
            self.address = asked or ADDRESSES[self.setup.door]
        self.play, self.game, self.deck, self.request = play, entry.game, deck, request
        if deck and deck != self.stored.deck.load():
            self.stored.deck.save(deck)
        self.was_waiting = entry.is_under_way and not (first and self.visit.reloaded)
        if entry.is_under_way:
            self.stored.note_shown(self.game)
            play.catch_up()
        play.changed()

    def _leave_for(self, new: Play) -> None:
        old, given_up = self.play, self.given_up
        old.catch_up()
        old.update_clock()
        if old.entry.is_under_way and old.entry.identity != new.entry.identity:
            self.stored.give_up(old.entry)
            given_up = GivenUp(old.entry, self.deck, self.request)
        elif old.game.all_found and old.entry.is_duel and not new.entry.is_duel:
            given_up = GivenUp(old.entry, self.deck, self.request)  # It may still be to send.
        is_back = given_up and given_up.entry.identity == new.entry.identity
        self._given_up, new.visible = None if is_back else given_up, old.visible


def _holds(deck: Deck | None, sample: Deck) -> bool:
    return deck is not None and set(sample.pairs) <= set(deck.pairs)
