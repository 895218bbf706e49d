"""The lesson's boards, face up or face down, on Memory's own table."""

from pyscript import document

from tapis.lessons.assignment import Step
from tapis.lessons.session import LessonSession
from tapis.memory.game import Game
from tapis.memory.rules import FACE_DOWN, FACE_UP
from tapis.texts import Text
from tapis.web import messages
from tapis.web.cards import faces, narration
from tapis.web.cards.board import Board, Card
from tapis.web.decks import speech
from tapis.web.events import run
from tapis.web.view import view

MATCH = Text("Choisissez deux cartes qui vont ensemble.", "Choose two cards that go together.")
MEMORY = Text("De mémoire : retournez deux cartes.", "From memory: turn over two cards.")
COMES_BACK = Text("Non. Vous reverrez ces cartes.", "No. You will see these cards again.")
NEW_BOARD = Text("Nouvelles cartes.", "New cards.")


class _ChoiceBoard(Board):
    """Among cards that are all face up, it shows which are chosen."""

    chosen: list[int] | None = None

    def draw(self, cards: list[Card], shape: float = 1.0) -> None:
        super().draw(cards, shape)
        for number, image in enumerate(self._images):
            pressed = None if self.chosen is None else str(number in self.chosen).lower()
            image.mark("aria-pressed", pressed)


class Table:
    def __init__(self, session: LessonSession) -> None:
        self._session = session
        self._board = _ChoiceBoard(self._press)

    async def load(self) -> None:
        if (game := self._session.progress.game) and game not in faces.loaded:
            await faces.load(game)

    def draw(self, take_focus: bool) -> None:
        session, game = self._session, self._session.progress.game
        assert game
        view("#tapis").mark("aria-busy", None if game in faces.loaded else "true")
        if game not in faces.loaded:
            run(lambda: self._load_and_draw(take_focus))
            return
        rules, face_up = game.rules, session.screen is Step.MATCH
        motifs, shape = faces.loaded[game]
        shown = []
        for motif, state in zip(rules.motifs_cartes, rules.etats_cartes, strict=True):
            card = Card(state or FACE_UP, motifs[motif].picture, motifs[motif].name())
            shown.append(Card() if state == FACE_DOWN and not face_up else card)
        chosen = rules.cartes_retournees if session.chosen is None else [session.chosen]
        self._board.chosen = chosen if face_up else None
        self._board.draw(shown, shape)
        view("#tapis").mark("data-moves", rules.moves)
        view("#tapis").mark("data-pair", rules.shows_a_pair())
        view("#tapis").mark("data-miss", rules.is_paused() and not rules.shows_a_pair())
        self._speak(game, chosen, [shown[card].name for card in chosen])
        if take_focus and document.hasFocus():
            self._board.focus()

    async def _load_and_draw(self, take_focus: bool) -> None:
        await self.load()
        if self._session.screen in (Step.MATCH, Step.MEMORY):
            self.draw(take_focus)

    def _press(self, card: int) -> None:
        if (game := self._session.progress.game) and game in faces.loaded:
            self._session.press(card)

    def _speak(self, game: Game, chosen: list[int], names: list[str]) -> None:
        face_up = self._session.screen is Step.MATCH
        if self._session.touched is not None:
            speech.say_card(game, self._session.touched)
        if not names:
            messages.say((MATCH if face_up else MEMORY)(), "" if game.turned else NEW_BOARD())
            return
        if len(names) == 1:
            line = narration.SECOND()
        elif game.rules.shows_a_pair():
            line = narration.pair_found(game, names)
        else:
            line = (COMES_BACK if face_up else narration.MISS)()
        spoken = f"{self._board.describe(chosen[-1])}."
        if len(names) == 1 and narration.is_long_text(game, chosen[0], names[0]):
            line, spoken = names[0], f"{spoken} {line}"
        messages.say(line, spoken)
