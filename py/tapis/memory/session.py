"""Memory's flow: what to resume, whose settings apply, what a press means, and what comes next."""

from collections.abc import Awaitable, Callable
from typing import Any

from tapis.decks.deck import Deck, tidy
from tapis.memory.doors import ADDRESSES, FIRST_CHILD_OPTIONS, FIRST_SETTINGS, Door
from tapis.memory.game import Game, deal
from tapis.memory.request import Request
from tapis.memory.rivalry import answered_game
from tapis.memory.rules import FACE_DOWN, FACE_UP, Result
from tapis.memory.saved_games import Entry
from tapis.memory.settings import (
    LONGEST_PLAYER_NAME,
    MOST_PLAYERS,
    SIZES,
    UNTIL_CLICK,
    Options,
    Settings,
)
from tapis.memory.stored import Stored
from tapis.sessions import BaseSession
from tapis.visit import Visit

THINKING_MS = 800
SHORTEST_COMPUTER_PAUSE_MS = 1200
PREVIEW_MS_A_PAIR = 400
SHORTEST_PREVIEW_MS = 2500
READ_AT_A_GLANCE, READING_MS_A_LETTER = 20, 40  # For the texts of the two cards together.
CALM_MS = 1500  # A child taps on after the last card: the ending waits until that has stopped.


class MemorySession(BaseSession):
    entry: Entry
    options: Options
    deck: Deck | None  # The whole deck in play, of which the game may hold a sample.

    def __init__(
        self,
        visit: Visit,
        load_cards: Callable[[Game], Awaitable[object]],
        find_deck: Callable[[str], Awaitable[Deck | None]],
        is_covered: Callable[[], bool] = bool,
    ) -> None:
        """`find_deck` reads the library. `is_covered` tells whether a dialog hides the table."""
        self.visit, self.stored = visit, Stored(visit)
        self._load_cards, self._find_deck, self._is_covered = load_cards, find_deck, is_covered
        super().__init__()
        self._enter(Door.MAIN)
        self._request = Request()
        self.news: Result | None = None  # While the watchers run, what the card just turned gave.
        self.given_up: tuple[Entry, Deck | None, Request] | None = None
        self.resumed = False  # It was waiting behind its door, and no card has been turned since.
        self.ending_waits = False
        self.previewing = False
        self._visible = True
        self._timed_since: float | None = None
        self._wanted: Game | None = None

    @property
    def game(self) -> Game:
        return self.entry.game

    @property
    def for_child(self) -> bool:
        return self.stored.door is Door.CHILD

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
        return self._request.settings or (Settings() if self._request.deck else self._usual)

    @property
    def next_deck(self) -> Deck | None:
        return self.deck if self._request.key or not self.entry.link else None

    @property
    def seconds(self) -> float:
        since = self._timed_since
        return self.game.seconds + (0 if since is None else (self.visit.now() - since) / 1000)

    @property
    def is_timed(self) -> bool:
        return self._visible and bool(self.game.turned) and not self.all_found

    @property
    def all_found(self) -> bool:
        return self.game.rules.nb_paires_trouvees == self.game.pairs

    @property
    def waits_for_click(self) -> bool:
        rules = self.game.rules
        if self.options.pause != UNTIL_CLICK or not rules.is_paused() or self.all_found:
            return False
        return not (self.game.computer_to_play and rules.shows_a_pair())

    async def open(self, request: Request) -> None:
        """Resume what a link or the menu leads to, or else deal it."""
        if request.door and not request.deck:
            self._enter(request.door)
            request = Request()
        elif request.child:
            self._enter(Door.CHILD)
        entry = self.stored.to_resume(request, own=self._wanted is None)
        if entry and not (request.duel and answered_game(entry.game, request.duel)):
            entry = entry._replace(
                challenge=request.challenge or entry.challenge, duel=request.duel or entry.duel
            )
            await self._set_table(entry, request.deck or await self._whole_deck(entry), request)
        else:
            usual = Settings() if request.key else self._usual
            await self._deal(request.settings or usual, request.deck, "", request)

    async def again(self) -> None:
        await self._deal_again(self.next_settings, bool(self.next_deck), self._request)

    async def start(self, settings: Settings, with_deck: bool = False, seed: str = "") -> None:
        """Deal a game with the player's own choices, which this door then keeps."""
        if self.stored.door is Door.TWO and settings.players == 1:
            self._enter(Door.MAIN)
        await self._deal_again(settings, with_deck, Request(), seed)
        self._usual = settings
        self.stored.settings.save(settings)

    async def next_level(self) -> None:
        """The same cards, one size up. What a parent or a link has set stays as it is."""
        if self.next_size and self.game.rules.is_over():
            settings = self.game.settings._replace(pairs=self.next_size)
            if self.for_child or self._request.key:
                request = self._request._replace(settings=settings)
                await self._deal_again(settings, bool(self.deck), request)
            else:
                await self.start(settings, bool(self.deck))

    async def play_duel(self, deal: str, duel: str) -> None:
        """The next deal of a duel, with the same settings and the same deck."""
        asked = self._request
        await self.open(Request(deal, self.game.settings, asked.deck, asked.fragment, duel=duel))

    async def read_again(self) -> None:
        """Start as storage now says, once the player has been erased or that has been undone."""
        self._enter(self.stored.door)
        self._wanted = self.given_up = None
        self.address = ADDRESSES[self.stored.door]
        await self.open(Request())

    async def play_deck(self, deck: Deck, source: str) -> None:
        await self._deal(self.next_settings, deck, source, Request(settings=self._request.settings))

    def deck_is(self, source: str) -> None:
        """The deck in play is this one of the library, so the next game follows its edits."""
        self.entry = self.entry._replace(source=source)
        self.stored.keep(self.entry)

    async def latest_deck(self) -> Deck | None:
        return (self.entry.source and await self._find_deck(self.entry.source)) or self.deck

    async def deal_on_table(self) -> Request:
        return Request(self.game.seed, self.game.settings, await self.latest_deck())

    async def undo(self) -> None:
        """Go back to the game that a new one has just replaced."""
        if self.given_up:
            await self._set_table(*self.given_up)

    def choose(self, **changes: Any) -> None:
        """Change some options, here and in storage, where other tabs may have changed others."""
        self.options = self.options._replace(**changes)
        self.stored.options.update(self._first_options, changes)
        self.catch_up()
        self._changed()

    def read_names(self) -> None:
        self.names = self.stored.names.load() or [""] * MOST_PLAYERS

    def rename(self, seat: int, name: str) -> None:
        self.read_names()
        name = tidy(name.encode(errors="replace").decode())[:LONGEST_PLAYER_NAME]
        self.names = [*self.names[:seat], name, *self.names[seat + 1 :]]
        self.stored.names.save(self.names)
        self.refresh()

    def press(self, card: int | None) -> None:
        """A press on a card, or with None on the felt."""
        if self.catch_up():
            return
        mine = card is not None and not self.game.computer_to_play
        state = self.game.rules.etats_cartes[card or 0]
        if self.ending_waits and self.game.rules.is_over():
            self._plan()
        elif self.previewing or (self.waits_for_click and not (mine and state == FACE_DOWN)):
            self._end_pause()
        # A card that one player has just missed cannot be the next one's: it is a second tap.
        elif mine and not (state == FACE_UP and self.game.settings.players > 1):
            self._turn(card or 0)

    def press_early(self, card: int) -> None:
        """A press made while the page still showed the original table counts only on that one."""
        game = self.game
        original = game.pairs == Settings().pairs and game.settings.theme != "cards"
        if original and not (game.deck or game.turned or self.previewing or self.for_child):
            self.press(card)

    def peek(self) -> None:
        """The hidden cards are being shown."""
        self.game.helped |= not self.all_found
        self._changed()

    def set_visible(self, visible: bool) -> None:
        """A hidden page stops its clock and its computer."""
        self._visible = visible
        self.catch_up()
        self._update_clock()
        self._plan()
        if self.stored.twin_of(self.entry):  # Do not bring back a game erased from elsewhere.
            self.stored.keep(self.entry)
        self.refresh()

    def catch_up(self) -> bool:
        """Follow another tab that plays the same game. True if it has turned a card."""
        twin, game = self.stored.twin_of(self.entry), self.game
        if twin is None or twin.game is game or twin.game.turned[: len(game.turned)] != game.turned:
            return False
        cards, was_paused = twin.game.turned[len(game.turned) :], game.rules.is_paused()
        if cards and self.previewing:
            self._preview(False)
        for card in cards:
            game.turn_card(card)
        if not twin.game.rules.is_paused():
            game.rules.end_pause()
        game.helped |= twin.game.helped
        if cards or was_paused != game.rules.is_paused():
            self._update_clock()
            game.seconds = twin.game.seconds
            self.entry = self.entry._replace(record=twin.record)
            self._plan()
            self.refresh()
        return bool(cards)

    @property
    def _first_options(self) -> Options:
        return FIRST_CHILD_OPTIONS if self.for_child else Options()

    def _enter(self, door: Door) -> None:
        self.stored.enter(door)
        self.options = self.stored.options.load() or self._first_options
        self._usual = self.stored.settings.load() or FIRST_SETTINGS[door]
        self.read_names()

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
        await self._deal(
            settings,
            deck,
            self.entry.source * with_deck,
            request._replace(deal=None, challenge="", duel=""),
            seed,
        )

    async def _deal(
        self, settings: Settings, deck: Deck | None, source: str, request: Request, seed: str = ""
    ) -> None:
        game = deal(request.deal or seed or self.visit.new_seed(), settings, deck)
        is_daily = request == Request(deal=self.visit.today) and not self.for_child
        entry = Entry(self.visit.tab, request.key, game, source, challenge=request.challenge)
        entry = entry._replace(duel=request.duel, door=Door.DAILY if is_daily else self.stored.door)
        if request.duel:
            entry = entry._replace(game=answered_game(game, request.duel) or game)
        await self._set_table(entry, deck, request)

    async def _set_table(self, entry: Entry, deck: Deck | None, request: Request) -> None:
        first, self._wanted = self._wanted is None, entry.game
        await self._load_cards(entry.game)
        if self._wanted is not entry.game:  # Another game was asked for in the meantime.
            return
        if not first:
            self.catch_up()
            self._update_clock()
            asked = request._replace(child=self.for_child).address
            self.address = asked or ADDRESSES[self.stored.door]
            if self.entry.is_under_way and self.entry.identity != entry.identity:
                self.stored.give_up(self.entry)
                self.given_up = self.entry, self.deck, self._request
        self.entry, self.deck, self._request, self._timed_since = entry, deck, request, None
        if self.given_up and self.given_up[0].identity == entry.identity:
            self.given_up = None
        if deck and deck != self.stored.deck.load():
            self.stored.deck.save(deck)
        self.previewing = self.ending_waits = False
        self.resumed = entry.is_under_way and not (first and self.visit.reloaded)
        if self.options.preview and not self.game.turned:
            self.game.helped = True
            self._preview(True)
        if entry.is_under_way:
            self.stored.note_shown(self.game)
            self.catch_up()
        self._changed()

    def _turn(self, card: int) -> None:
        game = self.game
        if not game.turned:
            game.helped |= self.stored.note_shown(game)
        was_paused = game.rules.is_paused()
        result = game.turn_card(card)
        if result is Result.NOTHING and was_paused == game.rules.is_paused():
            self.refresh()
            return
        if result is Result.PAIR and self.all_found:
            self._update_clock()
            self.entry = self.entry._replace(record=self.stored.keep_score(game))
            self.stored.collect(game)
            self.ending_waits = self.for_child
        self.news, self.given_up, self.resumed = result, None, False
        self._changed()
        self.news = None

    def _preview(self, shown: bool) -> None:
        self.previewing = shown
        self.game.rules.etats_cartes = [FACE_UP if shown else FACE_DOWN] * 2 * self.game.pairs

    def _end_pause(self) -> None:
        if self.previewing:
            self._preview(False)
        else:
            self.game.rules.end_pause()
        self._changed()

    def _changed(self) -> None:
        self._update_clock()
        if self.game.helped:
            self.stored.note_shown(self.game)
        self.stored.keep(self.entry)
        self._plan()
        self.refresh()

    def _update_clock(self) -> None:
        self.game.seconds = self.seconds
        self._timed_since = self.visit.now() if self.is_timed else None

    def _plan(self) -> None:
        """Set the timer for what the state says comes next. There is never more than one thing."""
        game = self.game
        self.visit.timer.cancel()
        if not self._visible or self.waits_for_click:
            return
        if self.previewing:
            self._after(max(SHORTEST_PREVIEW_MS, PREVIEW_MS_A_PAIR * game.pairs), self._end_pause)
        elif game.rules.is_paused():
            shortest = SHORTEST_COMPUTER_PAUSE_MS if game.settings.computer else 0
            pause = max(self.options.pause or Options().pause, shortest)
            self._after(pause + self._reading_time(), self._end_pause)
        elif game.computer_to_play:
            self._after(THINKING_MS, lambda: self._turn(game.computer_card()))
        elif self.ending_waits:
            self._after(CALM_MS, self._open_ending)

    def _open_ending(self) -> None:
        self.ending_waits = False
        self.refresh()

    def _reading_time(self) -> int:
        faces = map(self.game.face_of, self.game.rules.cartes_retournees)
        letters = sum(len(face.text) for face in faces if face and not face.picture)
        return max(0, letters - READ_AT_A_GLANCE) * READING_MS_A_LETTER

    def _after(self, wait: int, step: Callable[[], None]) -> None:
        def ring() -> None:
            if self._is_covered():  # No card turns behind a dialog, where it would be missed.
                self._plan()
            elif not self.catch_up():
                step()

        self.visit.timer.start(wait, ring)


def _holds(deck: Deck | None, sample: Deck) -> bool:
    return deck is not None and set(sample.pairs) <= set(deck.pairs)
