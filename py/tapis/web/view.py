"""Elements that remember what was drawn on them, for what is drawn again at every move.

Each call from Python to the page costs tens of microseconds, and a deal would make hundreds. A view
calls only for what has changed, so what a view draws must not be changed any other way.
"""

from functools import cache

from tapis.web.dom import Element, attribute_text, clone, find


class View:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.marks: dict[str, str | None] = {}
        self._text: str | None = None
        self._parts: dict[str, View] = {}
        self._children: list[View] = []

    def part(self, selector: str) -> "View":
        """An element that stays inside this one."""
        if selector not in self._parts:
            self._parts[selector] = View(find(selector, self.element))
        return self._parts[selector]

    def fill(self, template: str, count: int) -> list["View"]:
        """Have exactly `count` copies of a template inside, keeping the first ones."""
        while len(self._children) > count:
            self._children.pop().element.remove()
        while len(self._children) < count:
            self._children.append(View(clone(template)))
            self.element.append(self._children[-1].element)
        return [*self._children]

    def write(self, text: object) -> None:
        if self._text != str(text):
            self.element.textContent = self._text = str(text)

    def mark(self, name: str, value: object) -> None:
        """Set or remove an attribute: see `attribute_text`."""
        text = attribute_text(value)
        if (name, text) not in self.marks.items():
            self.marks[name] = text
            if text is None:
                self.element.removeAttribute(name)
            else:
                self.element.setAttribute(name, text)


@cache
def view(selector: str) -> View:
    """An element that stays for the life of the page."""
    return View(find(selector))
