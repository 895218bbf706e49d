"""« À deux »: press the faces of those who play, at either game."""

from collections.abc import Callable, Sequence

from pyscript import window

from tapis.names import alphabetical, words_of
from tapis.seats import MOST_SEATS, Seat, Seating
from tapis.texts import Text
from tapis.visit import Tap
from tapis.web import addresses, dialogs, shell
from tapis.web.dom import find, read_form, write_form
from tapis.web.events import Action, Event, listen, on_action, run, tap_of
from tapis.web.features import fetch_part
from tapis.web.view import View, view

FEW = 12  # With more players than this, the dialog has a search field.

ASK = Text("Touchez ceux qui jouent, de 2 à 4.", "Press those who play: 2 to 4.")
FULL = Text("La table a quatre places : libérez-en une.", "The table has four seats: free one.")


class SeatPicker:
    """`seated` gives those who are in the middle of a game. `start` plays here, with the choice."""

    def __init__(self, game: str, seated: Callable[[], Sequence[Seat]], start: Action) -> None:
        self._game, self._seated, self._start = game, seated, start
        self._seating = Seating(shell.visit())
        self._everyone: dict[str, Seat] = {}
        self._picked: list[str] = []
        self._last_press: tuple[str, Tap | None] = "", None

    async def mount(self) -> None:
        await fetch_part("seats")
        on_action("seats", self._open)
        on_action("seats-start", self._confirm, destroys=True)
        listen(find("#seat-picker"), "click", self._press)
        listen(find("#seat-search"), "input", lambda _: self._draw())

    def _open(self) -> None:
        me, *others = self._seating.players
        self._picked = [seat.key for seat in self._seated()] or [*self._seating.chosen]
        others.sort(key=lambda seat: (seat.key not in self._picked, alphabetical(seat.name)))
        self._everyone = {seat.key: seat for seat in [me, *others, *self._seating.everyone]}
        self._picked = [key for key in self._picked if key in self._everyone]
        find("#seat-search").value = ""
        view("#seat-search").mark("hidden", len(self._seating.players) <= FEW)
        write_form(find("#seat-picker"), {"game": self._game})
        self._draw()
        dialogs.open_alone("#seat-picker")

    def _press(self, event: Event) -> None:
        if not (face := event.target.closest("[data-face]")):
            return
        key, tap, (last_key, last_tap) = face.dataset.face, tap_of(event), self._last_press
        if key == last_key and tap and tap.repeats(last_tap):  # It would undo its first half.
            return
        self._last_press, is_refused = (key, tap), False
        if key in self._picked:
            self._picked.remove(key)
        elif not (is_refused := len(self._picked) == MOST_SEATS):
            self._picked.append(key)
        self._draw(is_refused)

    def _draw(self, is_refused: bool = False) -> None:
        typed = words_of(find("#seat-search").value)
        for holder, are_players in (("#seat-players", True), ("#seat-guests", False)):
            seats = [s for s in self._everyone.values() if bool(s.storage) is are_players]
            for face, seat in zip(view(holder).fill("face", len(seats)), seats, strict=True):
                name, is_picked = " ".join(words_of(seat.name)), seat.key in self._picked
                is_found = is_picked or not are_players or all(word in name for word in typed)
                face.mark("hidden", not is_found)
                face.mark("data-face", seat.key)
                face.mark("aria-pressed", str(is_picked).lower())
                face.part("span").write(seat.name)
                self._draw_portrait(face, seat)
        picked = view("#seat-picked").fill("picked-face", len(self._picked))
        for holder_view, key in zip(picked, self._picked, strict=True):
            self._draw_portrait(holder_view, self._everyone[key])
            holder_view.part("img").mark("alt", self._everyone[key].name)
        view("#seat-hint").write((FULL if is_refused else ASK)())
        view("#seat-hint").mark("data-refused", is_refused)
        view("[data-action=seats-start]").mark("aria-disabled", len(self._picked) < 2 and "true")

    def _draw_portrait(self, holder: View, seat: Seat) -> None:
        holder.mark("data-player", seat.key in self._picked and self._picked.index(seat.key) + 1)
        holder.part("img").mark("src", seat.player.picture)

    def _confirm(self) -> None:
        self._seating.choose(self._picked)
        game = read_form(find("#seat-picker"))["game"]
        dialogs.close_dialogs()
        if game == self._game:
            run(self._start)
            return
        asked = "players=2&seats=chosen" if game == "memory" else f"players={len(self._picked)}"
        window.location.assign(addresses.with_language(f"{game}.html?{asked}"))
