"""A list whose lines each have a title, a few words and some buttons."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Generic, TypeVar

from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, run
from tapis.web.view import View, view

T = TypeVar("T")

REMOVE = Text("Retirer « {name} »", "Remove “{name}”")


class Lines(Generic[T]):
    def __init__(
        self,
        selector: str,
        template: str,
        press: Callable[[T, str], Coroutine[Any, Any, None] | None],
    ) -> None:
        """`press` is given a line's item and its button's name."""
        self._list, self._template, self._press = view(selector), template, press
        self._items: Sequence[T] = ()
        listen(self._list.element, "click", self._clicked)

    def draw(self, lines: Sequence[tuple[T, str, str]]) -> list[View]:
        self._items = [item for item, _, _ in lines]
        views = self._list.fill(self._template, len(lines))
        for line, (_, title, words) in zip(views, lines, strict=True):
            line.part("b").write(title)
            line.part("span").write(words)
            if self._template in ("class", "assignment-line"):
                line.part("[name=remove]").mark("title", REMOVE(name=title))
        return views

    def _clicked(self, event: Event) -> None:
        button = event.target.closest("button")
        if button and not is_second_tap(event):
            item = self._items[[*self._list.element.children].index(button.closest("li"))]
            run(lambda: self._press(item, button.name))
            if button.name == "remove":
                find("[data-action=undo-erase]").focus()
