"""The form that chooses a table and changes its rules, with the house edge that they give."""

from collections.abc import Callable

from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.request import read_request
from tapis.blackjack.rules import PRESETS, Rules
from tapis.links import Link, query
from tapis.texts import Text
from tapis.web.dom import Element, find, read_form, write_form
from tapis.web.events import Event, listen
from tapis.web.features import fetch_part
from tapis.web.view import view

_BANK = Text("Avantage de la banque : {edge:.2%}", "House edge: {edge:.2%}")
_PLAYER = Text("Avantage du joueur : {edge:.2%}", "Player's edge: {edge:.2%}")


async def make_rules_form(home: Element, changed: Callable[[], None]) -> "RulesForm":
    await fetch_part("blackjack-rules")
    home.prepend(find("#rules-form"))
    view("#rules-form").mark("hidden", False)
    return RulesForm(changed)


class RulesForm:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._form, self._changed = find("#rules-form"), changed
        self._own: Rules | None = None
        listen(self._form, "change", self._change)

    @property
    def rules(self) -> Rules | None:
        """The form names every rule, so any casino preset can be its base."""
        form = read_form(self._form)
        base = "classic" if form["rules"] == "classic" else "france"
        return read_request(Link(query(form | {"rules": base}))).rules

    def open(self, rules: Rules | None, own: Rules | None) -> None:
        self._own = own
        self._show(rules)
        find("#changes").open = rules not in PRESETS.values()

    def draw(self) -> None:
        edge = chart_for(self.rules).edge
        view("#changes").mark("hidden", self.rules is None)
        view("#house-edge").mark("data-edge", edge)
        view("#house-edge").write((_BANK if edge < 0 else _PLAYER)(edge=abs(edge)))

    def _change(self, event: Event) -> None:
        if event.target.value == "custom":
            write_form(self._form, self._own._asdict() if self._own else {})
            find("#changes").open = True
            self.draw()
        else:
            self._show(PRESETS[event.target.value] if event.target.name == "rules" else self.rules)
        self._changed()

    def _show(self, rules: Rules | None) -> None:
        name = next((name for name, preset in PRESETS.items() if preset == rules), "custom")
        write_form(self._form, {"rules": name, **(rules or Rules())._asdict()})
        self.draw()
