"""The one way to draw: elements that remember what they show.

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
        self._children: list[View] | None = None
        self._key: object = None

    def part(self, selector: str) -> "View":
        """An element that stays inside this one."""
        if selector not in self._parts:
            self._parts[selector] = View(find(selector, self.element))
        return self._parts[selector]

    def fill(self, template: str, count: int, key: object = None) -> list["View"]:
        """Have `count` copies of a template inside. The first ones stay, until `key` changes."""
        if key != self._key:
            self.element.replaceChildren()
            self._children, self._key = [], key
        if self._children is None:
            self._children = [View(child) for child in self.element.children]
        while len(self._children) > count:
            self._children.pop().element.remove()
        while len(self._children) < count:
            self._children.append(View(clone(template)))
            self.element.append(self._children[-1].element)
        return [*self._children]

    def write(self, text: object) -> None:
        if self._text != str(text):
            self.element.textContent = self._text = str(text)

    def markup(self, html: str) -> None:
        """For our own source code, escaped. A user's text goes through `write`."""
        if self._text != html:
            self.element.innerHTML = self._text = html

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
