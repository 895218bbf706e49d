"""One game on the table: what a press means now, what comes next by itself, and its clock."""

from collections.abc import Callable

from tapis.memory.rules import FACE_DOWN, FACE_UP, Result
from tapis.memory.saved_games import Entry
from tapis.memory.settings import UNTIL_CLICK, Options, Settings
from tapis.memory.stored import Stored
from tapis.seats import Seat

THINKING_MS = 800
SHORTEST_COMPUTER_PAUSE_MS = 1200
PREVIEW_MS_A_PAIR = 400
SHORTEST_PREVIEW_MS = 2500
READ_AT_A_GLANCE, READING_MS_A_LETTER = 20, 40  # For the texts of the two cards together.
CALM_MS = 1500  # A child taps on after the last card: the ending waits until that has stopped.


class Play:
    """`refresh` has it drawn again. `covered` tells whether a dialog hides the table."""

    def __init__(
        self, entry: Entry, stored: Stored, refresh: Callable[[], None], covered: Callable[[], bool]
    ) -> None:
        self.entry, self.game, self._refresh = entry, entry.game, refresh
        self._stored, self._setup, self._visit = stored, stored.setup, stored.visit
        self._is_covered = covered
        self.news: Result | None = None  # While the watchers run, what the card just turned gave.
        self.is_touched = self.ending_waits = False
        self.previewing = self._setup.options.preview and not self.game.turned
        self.game.helped |= self.previewing
        self.visible = True
        self._timed_since: float | None = None
        self.read_seats()

    @property
    def seconds(self) -> float:
        since = self._timed_since
        return self.game.seconds + (0 if since is None else (self._visit.now() - since) / 1000)

    @property
    def is_timed(self) -> bool:
        return self.visible and bool(self.game.turned) and not self.game.all_found

    @property
    def waits_for_click(self) -> bool:
        game, rules = self.game, self.game.rules
        if self._setup.options.pause != UNTIL_CLICK or not rules.is_paused() or game.all_found:
            return False
        return not (game.computer_to_play and rules.shows_a_pair())

    def read_seats(self) -> None:
        """Who plays, by their names of now. The computer has no seat of this kind."""
        seating, count, me = self._stored.seating, self.game.settings.players, self._visit.player
        if count == 1:
            self.seats = [Seat(me.id, me, self._visit.storage)]
        else:
            unsaid = seating.unasked if self.game.turned else seating.keys_for
            self.seats = seating.seats(self.entry.seats or unsaid(count))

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
        if original and not (game.deck or game.turned or self.previewing or self._setup.for_child):
            self.press(card)

    def peek(self) -> None:
        """The hidden cards are being shown."""
        self.game.helped |= not self.game.all_found
        self.changed()

    def set_visible(self, visible: bool) -> None:
        """A hidden page stops its clock and its computer."""
        self.visible = visible
        self.read_seats()
        self.catch_up()
        self.update_clock()
        self._plan()
        if self._stored.twin_of(self.entry):  # Do not bring back a game erased from elsewhere.
            self._stored.keep(self.entry)
        self._refresh()

    def catch_up(self) -> bool:
        """Follow another tab that plays the same game. True if it has turned a card."""
        twin, game = self._stored.twin_of(self.entry), self.game
        if twin is None or twin.game is game or twin.game.turned[: len(game.turned)] != game.turned:
            return False
        cards, was_paused = twin.game.turned[len(game.turned) :], game.rules.is_paused()
        for card in cards:
            self.previewing = False
            game.turn_card(card)
        if not twin.game.rules.is_paused():
            game.rules.end_pause()
        game.helped |= twin.game.helped
        if cards or was_paused != game.rules.is_paused():
            self.update_clock()
            game.seconds = twin.game.seconds
            self.entry = self.entry._replace(record=twin.record, seats=twin.seats)
            self.read_seats()
            self._plan()
            self._refresh()
        return bool(cards)

    def changed(self) -> None:
        """Every move ends here: save, plan what comes next, draw."""
        self.update_clock()
        if self.game.helped:
            self._stored.note_shown(self.game)
        self._stored.keep(self.entry)
        self._plan()
        self._refresh()

    def update_clock(self) -> None:
        self.game.seconds = self.seconds
        self._timed_since = self._visit.now() if self.is_timed else None

    def _turn(self, card: int) -> None:
        game = self.game
        if not game.turned:
            game.helped |= self._stored.note_shown(game)
        if len(self.seats) > 1 and not self.entry.seats:
            self.entry = self.entry._replace(seats=tuple(seat.key for seat in self.seats))
        was_paused = game.rules.is_paused()
        result = game.turn_card(card)
        if result is Result.NOTHING and was_paused == game.rules.is_paused():
            self._refresh()
            return
        if result is Result.PAIR and game.all_found:
            self.update_clock()
            self.entry = self.entry._replace(record=self._stored.keep_score(game))
            self.read_seats()
            self._stored.collect(self.entry, self.seats)
            self.ending_waits = self._setup.for_child
        self.news, self.is_touched = result, True
        self.changed()
        self.news = None

    def _end_pause(self) -> None:
        if not self.previewing:
            self.game.rules.end_pause()
        self.previewing = False
        self.changed()

    def _plan(self) -> None:
        """Set the timer for what the state says comes next. There is never more than one thing."""
        game = self.game
        self._visit.timer.cancel()
        if not self.visible or self.waits_for_click:
            return
        if self.previewing:
            self._after(max(SHORTEST_PREVIEW_MS, PREVIEW_MS_A_PAIR * game.pairs), self._end_pause)
        elif game.rules.is_paused():
            shortest = SHORTEST_COMPUTER_PAUSE_MS if game.settings.computer else 0
            pause = max(self._setup.options.pause or Options().pause, shortest)
            self._after(pause + self._reading_time(), self._end_pause)
        elif game.computer_to_play:
            self._after(THINKING_MS, lambda: self._turn(game.computer_card()))
        elif self.ending_waits:
            self._after(CALM_MS, self._open_ending)

    def _open_ending(self) -> None:
        self.ending_waits = False
        self._refresh()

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

        self._visit.timer.start(wait, ring)
