"""Blackjack in the page. A move goes one way: press, rules, save, draw."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from pyscript import document, window

from tapis.blackjack.cards import DECK
from tapis.blackjack.moves import Move
from tapis.blackjack.options import Options
from tapis.blackjack.practice import Practice
from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules
from tapis.blackjack.scene import Phase, Scene, scene_of
from tapis.blackjack.table import Table
from tapis.chance import Chance
from tapis.links import Link, query
from tapis.web import messages, pictures, shell
from tapis.web.blackjack import controls, features, narration
from tapis.web.blackjack.board import Board, picture
from tapis.web.blackjack.stored import OPTIONS, Stored
from tapis.web.events import Timer, listen, on_action
from tapis.web.view import view

if TYPE_CHECKING:
    from tapis.web.blackjack.casino import Casino

BANK_PACE_MS = 600


class BlackjackPage(shell.Page):
    stored: Stored
    table: Table
    scene: Scene  # What the table shows now.
    practice: Practice | None = None

    def __init__(self) -> None:
        super().__init__()
        self.options = OPTIONS.load() or Options()
        self._tab = shell.tab_id()
        self._board = Board()
        self._casino: Casino | None = None
        self._stores: dict[Rules | None, Stored] = {}
        self._news: tuple[list[int], list[int]] = [], []
        self._timer = Timer()

    async def open(self, link: Link) -> None:
        rules, cards, coach = read_request(link, self.options.rules)
        self.stored = await self._store_for(rules)
        practice = self.stored.practice_of(self._tab) if shell.visit().reloaded else None
        if practice and practice.asked == cards:
            self.practice = practice
            self._show(practice.table)
        elif cards:
            table = self.stored.new_table()
            table.deal_practice(cards, Chance(shell.new_seed()))
            self.practise(table, cards)
        else:
            self._take_seat(resume=shell.visit().reloaded)
        if coach is not None:
            self.options = self.options._replace(coach=coach)
        if self.options.coach or self.is_drilling:
            await features.start_coach(self, self.options.coach)
        await pictures.load([picture(card) for card in self.scene.player + self.scene.bank])
        Timer().start(0, lambda: pictures.preload([picture(card) for card in DECK]))

        for move in Move:
            on_action(move, partial(self.play, move))
        on_action("deal", partial(self._deal, Phase.EMPTY))
        on_action("again", self._again)
        on_action("leave", lambda: self.sit(self.table.rules))
        on_action("share", self._share)
        features.bind(self)
        controls.bind(lambda: self.options.shortcuts)
        listen(window, "storage", lambda _: self._catch_up())

    @property
    def is_drilling(self) -> bool:
        return self.practice is not None and self.practice.asked is None

    async def sit(self, rules: Rules | None) -> None:
        """Go to the table that has these rules, and leave any practice round."""
        stored = await self._store_for(rules)
        if self.practice:
            self.stored.keep_practice(self._tab, None)
        self.stored, self.practice = stored, None
        self._take_seat(resume=False)
        self.show_address()

    def practise(self, table: Table, asked: list[int] | None) -> None:
        """Play a round that counts for nothing, from a link or from the drill."""
        given = len(table.round.moves) if table.round else 0
        self.practice = Practice(self._tab, asked, given, table)
        self._changed(table)

    def play(self, move: Move) -> None:
        seen = self.scene
        self._catch_up()
        if self.scene is seen and move in seen.legal_moves:
            self.table.play(move)
            self._changed(self.table)

    def choose(self, **changes: Any) -> None:
        """Change some options, here and in storage, where other tabs may have changed others."""
        self.options = self.options._replace(**changes)
        kept = OPTIONS.load() or Options()
        if (wanted := kept._replace(**changes)) != kept:
            OPTIONS.save(wanted)

    def show_address(self) -> None:
        """Put what is on the table in the address bar, so that a reload asks for the same."""
        asked = write_request(self.table.rules, (self.practice and self.practice.asked) or ())
        values = Link(window.location.search).values
        more = {
            "coach": self.options.coach if "coach" in values else None,
            "lang": values.get("lang"),
        }
        url = shell.address(f"{asked}&{query(more)[1:]}".rstrip("&"))
        window.history.replaceState(window.history.state, "", url)

    def draw(self) -> None:
        scene, felt = self.scene, view("main")
        controls.draw(scene)  # First: moving the focus lays out whatever has changed so far.
        focused = document.activeElement
        casino = self._casino if scene.table.rules else None
        felt.mark("data-rules", "casino" if casino else "classic")
        felt.mark("data-phase", scene.phase)
        felt.mark("data-practice", self.practice and ("drill" if self.is_drilling else "link"))
        self._board.draw(scene)
        if casino:
            casino.draw(scene, self.options.hi_lo)

        ended = scene.round if scene.phase is Phase.OVER else None
        line = casino.line(scene) if casino else narration.line(scene)
        messages.say(line, narration.news(scene, *self._news), ended.outcome if ended else None)
        net = f"{(ended.net or 0) / STAKE:g}" if ended and casino else None
        view("#message").mark("data-net", net)
        super().draw()
        controls.keep_focus(focused, scene)

    async def _store_for(self, rules: Rules | None) -> Stored:
        new_table: Callable[[], Table] = Table
        if rules:
            self._casino = self._casino or await features.open_casino(self)
            new_table = self._casino.tables(rules)
        return self._stores.setdefault(rules, Stored(new_table))

    def _take_seat(self, resume: bool) -> None:
        """A round in progress always goes on. One that is over is shown only to `resume`."""
        self.table = table = self.stored.table.load() or self.stored.new_table()
        self.choose(rules=table.rules)
        if table.legal_moves or (table.round and resume):
            self._show(table)
        elif table.rules:
            self._show(table, empty=True)
        else:
            table.deal(Chance(shell.new_seed()))
            self._changed(table)

    def _deal(self, phase: Phase) -> None:
        seen = self.scene
        self._catch_up()
        if self.scene is seen and seen.phase is phase:
            bet = self._casino.bet_at(self.table) if self._casino else self.table.bet
            self.table.deal(Chance(shell.new_seed()), bet)
            self._changed(self.table)

    async def _again(self) -> None:
        if self.practice is None:
            self._deal(Phase.OVER)
        elif self.scene.phase is Phase.OVER:
            await (features.drill(self) if self.is_drilling else self.sit(self.table.rules))

    def _changed(self, table: Table) -> None:
        """Every deal and every move ends here. The result is saved before any of it is shown."""
        if self.practice:
            self.stored.keep_practice(self._tab, self.practice)
        else:
            self.stored.keep(table)
        self._show(table, unshown=len(table.round.bank) - 1 if table.round else 0)

    def _show(self, table: Table, unshown: int = 0, empty: bool = False) -> None:
        before = getattr(self, "scene", None)
        self.table, self.scene = table, scene_of(table, unshown, bool(self.practice), empty)
        self._news = self.scene.news_since(before)
        self._timer.cancel()
        if unshown:
            self._timer.start(BANK_PACE_MS, partial(self._show, table, unshown - 1))
        self.draw()

    def _catch_up(self) -> None:
        """Every tab sits at the same table. A press meant for an older scene does nothing."""
        latest = None if self.practice else self.stored.table.load()
        if latest and latest is not self.table:
            self._show(latest)

    async def _share(self) -> None:
        if self.scene.round and self.scene.phase is Phase.OVER:
            await shell.share(
                shell.address(write_request(self.table.rules, self.scene.round.dealt))
            )
