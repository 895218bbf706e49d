"""Reads a page's start tags with an HTML parser, and replaces some of them."""

from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser
from itertools import accumulate


@dataclass(eq=False)
class Tag:
    name: str
    attributes: dict[str, str]
    line: int
    span: slice  # Where the start tag is in the page.
    text: str = ""  # What a script holds.

    def written(self, **changes: str | None) -> str:
        """The start tag, with some attributes changed. `None` removes one."""
        kept = [(n, v) for n, v in (self.attributes | changes).items() if v is not None]
        return "<" + " ".join([self.name, *(f'{n}="{escape(v)}"' for n, v in kept)]) + ">"


class Markup(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self._html = html
        self._lines = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line, column = self.getpos()
        start, written = self._lines[line - 1] + column, self.get_starttag_text() or ""
        attributes = {name: value or "" for name, value in attrs}
        last_line = line + written.count("\n")
        self.tags.append(Tag(tag, attributes, last_line, slice(start, start + len(written))))

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "script":
            self.tags[-1].text += data

    def replacing(self, replacements: dict[Tag, str]) -> str:
        html = self._html
        for tag in reversed(self.tags):
            if tag in replacements:
                html = html[: tag.span.start] + replacements[tag] + html[tag.span.stop :]
        return html
