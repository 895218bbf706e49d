"""Memory in the page. A move goes one way: press, rules, save, draw."""

from collections.abc import Callable

from pyscript import document, window

from tapis.links import Link
from tapis.memory.deck import Deck
from tapis.memory.game import Game, deal
from tapis.memory.rules import FACE_DOWN, FACE_UP, Result
from tapis.memory.settings import UNTIL_CLICK, Options, Settings
from tapis.memory.shelf import Entry, shelve, to_resume
from tapis.memory.themes import Motif
from tapis.web import messages, pictures, shell
from tapis.web.dom import find, find_all, mark
from tapis.web.events import Timer, listen, on_action, run
from tapis.web.features import fetch_feature
from tapis.web.memory import ending, narration, scoreboard, stored
from tapis.web.memory.board import Board, Card
from tapis.web.memory.clock import Clock
from tapis.web.memory.faces import load_faces
from tapis.web.memory.request import Request, link_to, read_request

THINKING_MS = 800
SHORTEST_COMPUTER_PAUSE_MS = 1200
PREVIEW_MS_A_PAIR = 400
SHORTEST_PREVIEW_MS = 2500


class MemoryPage(shell.Page):
    game: Game
    deck: Deck | None = None  # The whole deck in play, of which the game may hold a sample.

    def __init__(self) -> None:
        super().__init__()
        self.options = stored.OPTIONS.load() or Options()
        self._tab = shell.tab_id()
        self._request = Request()
        self._faces: dict[int, Motif] = {}
        self._previewing = False
        self._wanted: Game | None = None
        self._board = Board(self._press)
        self._clock = Clock()
        self._timer = Timer()  # Whatever happens next by itself: there is never more than one.

    async def open(self, link: Link) -> None:
        request = await read_request(link)
        if entry := to_resume(stored.GAMES.load() or (), self._tab, request.key):
            await self._set_table(entry.game, request.deck or _whole_deck(entry.game), request)
        else:
            usual = Settings() if request.key else stored.SETTINGS.load() or Settings()
            await self.start(request.settings or usual, request.deck, request)
        on_action("again", self._again)
        on_action("share", self._share)
        on_action("settings", self._open_settings)
        on_action("decks", self._open_decks)
        on_action("hood", self._open_hood)
        listen(document, "visibilitychange", lambda _: self._follow_visibility())
        listen(window, "hashchange", lambda _: window.location.reload())

    async def start(
        self, settings: Settings, deck: Deck | None = None, request: Request | None = None
    ) -> None:
        """Deal a new game, from a theme or a deck. `request` is the link that asked for it."""
        request = request or Request()
        game = deal(request.deal or shell.new_seed(), settings, deck)
        if deck and deck != stored.DECK_IN_PLAY.load():
            stored.DECK_IN_PLAY.save(deck)
        await self._set_table(game, deck, request)

    def set_options(self, options: Options) -> None:
        self.options = options
        stored.OPTIONS.save(options)
        self.changed()

    def changed(self) -> None:
        """Every change of state ends here."""
        self._update_clock()
        self._save()
        self.draw()
        self._plan()

    def draw(self) -> None:
        game, rules = self.game, self.game.rules
        cards = []
        for motif, state in zip(rules.motifs_cartes, rules.etats_cartes, strict=True):
            face, shown = self._faces[motif], FACE_UP if self._previewing else state
            cards.append(Card() if shown == FACE_DOWN else Card(shown, face.picture, face.name()))
        self._board.draw(cards)
        table = find("#tapis")
        mark(table, "data-keep-pairs", self.options.keep_pairs)
        mark(table, "data-pair", rules.shows_a_pair())
        scoreboard.draw(game, self.options.hide_clock)
        ending.draw(game)
        self._speak([cards[card].name for card in rules.cartes_retournees])
        super().draw()

    def _speak(self, names: list[str]) -> None:
        game = self.game
        # A long text is small on a phone's card, so the line under the table repeats it.
        long = bool(names) and len(names[-1]) > narration.LONG_NAME
        mark(find("#said"), "data-long", long)
        if game.rules.is_over():
            messages.say(narration.ending(game, not self.options.hide_clock), outcome=game.outcome)
        elif self._previewing:
            messages.say(narration.PREVIEW())
        else:
            line = narration.situation(game, names, self._waits_for_click())
            last = f"{self._board.describe(game.turned[-1])}." if names else ""
            messages.say(*((names[-1], f"{last} {line}") if long else (line, last)))

    async def _set_table(self, game: Game, deck: Deck | None, request: Request) -> None:
        self._wanted = game
        faces = await load_faces(game)
        if self._wanted is not game:  # Another game was asked for while these pictures loaded.
            return
        if self._faces:
            request.show()
        pictures.forget_all_but([face.picture for face in faces.values()])
        self.game, self.deck, self._faces, self._request = game, deck, faces, request
        self._previewing = self.options.preview and not game.turned
        game.helped |= self._previewing
        self._board.lay(2 * game.pairs, playing_cards=game.settings.theme == "cards" and not deck)
        self.changed()

    async def _again(self) -> None:
        await self.start(self.game.settings, self.deck, self._request._replace(deal=None))
        if find("[data-action=again]").matches(":focus-visible"):
            self._board.focus()

    def _press(self, card: int) -> None:
        if not self._faces:
            return
        if self._previewing:
            self._end_preview()
        elif not self.game.computer_to_play:
            self._turn(card)
        elif self._waits_for_click():
            self._end_pause()

    def _turn(self, card: int) -> None:
        game = self.game
        was_paused = game.rules.is_paused()
        result = game.turn_card(card)
        if result is Result.NOTHING and was_paused == game.rules.is_paused():
            return
        if result is Result.PAIR and self._all_found():
            self._update_clock()
            ending.keep_record(game)
        self.changed()
        if self.options.sounds:
            run(lambda: _sound(result, self._all_found()))

    def _end_pause(self) -> None:
        self.game.rules.end_pause()
        self.changed()

    def _end_preview(self) -> None:
        self._previewing = False
        self.changed()

    def _plan(self) -> None:
        """Set the timer for what the state says comes next. A hidden page waits to be seen."""
        game = self.game
        self._timer.cancel()
        if document.hidden or self._waits_for_click():
            return
        if self._previewing:
            wait = max(SHORTEST_PREVIEW_MS, PREVIEW_MS_A_PAIR * game.pairs)
            self._after(wait, self._end_preview)
        elif game.rules.is_paused():
            wait = self.options.pause or Options().pause
            if game.settings.computer:
                wait = max(wait, SHORTEST_COMPUTER_PAUSE_MS)
            self._after(wait, self._end_pause)
        elif game.computer_to_play:
            self._after(THINKING_MS, lambda: self._turn(game.computer_card()))

    def _after(self, wait: int, step: Callable[[], None]) -> None:
        """No card turns behind a dialog, where the player would miss it."""
        self._timer.start(wait, lambda: self._plan() if find_all("dialog[open]") else step())

    def _waits_for_click(self) -> bool:
        rules = self.game.rules
        if self.options.pause != UNTIL_CLICK or not rules.is_paused() or self._all_found():
            return False
        return not (self.game.computer_to_play and rules.shows_a_pair())

    def _all_found(self) -> bool:
        return self.game.rules.nb_paires_trouvees == self.game.pairs

    def _update_clock(self) -> None:
        under_way = bool(self.game.turned) and not self._all_found()
        self._clock.update(self.game, running=under_way and not document.hidden)

    def _save(self) -> None:
        entry = Entry(self._tab, self._request.key, self.game)
        stored.GAMES.save(shelve(stored.GAMES.load() or (), entry))

    def _follow_visibility(self) -> None:
        self._update_clock()
        self._plan()
        # Keep the time, but do not bring back a game that was erased from elsewhere.
        if any(entry.tab == self._tab for entry in stored.GAMES.load() or ()):
            self._save()

    async def _share(self) -> None:
        await shell.share(await link_to(self.game, self.deck))

    async def _open_settings(self) -> None:
        await fetch_feature("tapis.web.memory.settings")
        from tapis.web.memory import settings

        settings.open_settings(self)

    async def _open_decks(self) -> None:
        await fetch_feature("tapis.web.memory.decks.editor")
        from tapis.web.memory.decks import editor

        await editor.open_editor(self)

    async def _open_hood(self) -> None:
        await fetch_feature("tapis.web.memory.hood")
        from tapis.web.memory import hood

        await hood.hood_of(self).toggle()


def _whole_deck(game: Game) -> Deck | None:
    """The deck that a saved game was dealt from, or else just the pairs on its table."""
    deck = stored.DECK_IN_PLAY.load() if game.deck else None
    if deck and game.deck and set(game.deck.pairs) <= set(deck.pairs):
        return deck
    return game.deck


async def _sound(result: Result, last_pair: bool) -> None:
    await fetch_feature("tapis.web.memory.sounds")
    from tapis.web.memory import sounds

    sounds.play(result, last_pair)
