"""Memory's four variables, live."""

from typing import ClassVar

from tapis.memory.game import Game
from tapis.memory.rules import FACE_DOWN, Memory
from tapis.memory.session import MemorySession
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import listen, on_action
from tapis.web.hood import Hood
from tapis.web.view import view

CHANGED = Text("(vient de changer)", "(just changed)")

Variables = dict[str, list[int]]


class MemoryHood(Hood):
    template = "hood-memory"
    methods: ClassVar = {Memory: ["turn_card", "end_pause"]}
    timed = ("end_pause",)

    def __init__(self, session: MemorySession) -> None:
        super().__init__(session)
        self.session = session
        self._game: Game | None = None
        self._before: Variables = {}
        self._now: Variables = {}

    def rules(self) -> Memory:
        return self.session.game.rules

    def bind(self) -> None:
        listen(find("#hood-peek"), "change", lambda _: self.session.play.peek())

    def draw_state(self) -> None:
        rules, peek = self.rules(), find("#hood-peek")
        now = {
            "motifs_cartes": list(rules.motifs_cartes),
            "etats_cartes": list(rules.etats_cartes),
            "cartes_retournees": list(rules.cartes_retournees),
            "nb_paires_trouvees": [rules.nb_paires_trouvees],
        }
        if self._game is not self.session.game:
            self._game, self._before, self._now = self.session.game, now, now
            peek.checked = False
        elif now != self._now:
            self._before, self._now = self._now, now

        shows_all = peek.checked or self.session.play.previewing
        for name, values in now.items():
            cells = view(f"[data-variable={name}]").fill("hood-value", len(values))
            for index, (cell, value) in enumerate(zip(cells, values, strict=True)):
                motif = name == "motifs_cartes"
                hidden = motif and rules.etats_cartes[index] == FACE_DOWN and not shows_all
                changed = self._before[name][index : index + 1] != [value]
                cell.part("small").write(index if motif or name == "etats_cartes" else "")
                cell.part("b").write("?" if hidden else value)
                cell.part(".unseen").write(f" {CHANGED()} " if changed else " ")
                cell.mark("data-changed", changed)


def mount(session: MemorySession) -> None:
    on_action("hood", MemoryHood(session).toggle)
