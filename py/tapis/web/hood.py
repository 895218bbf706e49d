"""« Sous le capot »: a game's variables, beside the source of the rules that just changed them."""

import re
from collections.abc import Callable
from inspect import unwrap
from keyword import iskeyword
from types import CodeType
from typing import ClassVar

from pyscript import document, window

from tapis.texts import Text
from tapis.web import shell, tracing
from tapis.web.dom import Element, clone, fill, find, mark, write
from tapis.web.events import on_action
from tapis.web.features import fetch_bytes, fetch_part

JUST_RAN = Text(
    "La fonction qui vient de tourner, dans {file}. Les lignes exécutées sont éclairées.",
    "The function that just ran, in {file}. The lines that ran are lit.",
)
WILL_RUN = Text(
    "Jouez : cette fonction, dans {file}, va tourner.", "Play: this function, in {file}, will run."
)
WORDS = re.compile(r'(""".*?"""|#.*|\w+)')


class Hood:
    """The panel. A game gives the methods to follow, and draws its own variables."""

    template: str
    methods: ClassVar[dict[type, list[str]]]  # By class. The first is shown until one has run.

    def __init__(self, page: shell.Page) -> None:
        self._page = page
        self._sources: dict[str, list[str]] = {}
        self._shown: CodeType | None = None

    def rules(self) -> object:
        """The object whose methods play the game on the table, if there is one."""

    def bind(self) -> None:
        """Called once, when the panel is in the page."""

    def draw_state(self) -> None:
        """Called at each change, while the panel is open."""

    async def toggle(self) -> None:
        if not self._sources:
            await self._load()
        panel, button = find("#hood"), find("[data-action=hood]")
        opening = panel.hidden
        if panel.contains(document.activeElement):
            button.focus()
        mark(panel, "hidden", not opening)
        mark(document.body, "data-hood", opening)
        mark(button, "aria-expanded", str(opening).lower())
        window.dispatchEvent(window.Event.new("resize"))  # The table has more room, or less.
        self._draw()

    async def _load(self) -> None:
        await fetch_part("hood")
        paths = [_path(self._first_method(rules)) for rules in self.methods]
        sources = {path: (await fetch_bytes(path)).decode().splitlines() for path in paths}
        if self._sources:  # An earlier click has finished loading in the meantime.
            return
        self._sources = sources
        for rules, names in self.methods.items():
            tracing.watch(rules, *names)
        find("#hood-state").append(clone(self.template))
        on_action("hood-close", self.toggle)
        self._page.watchers.append(self._draw)
        self.bind()

    def _first_method(self, rules: type) -> CodeType:
        method: Callable[..., object] = unwrap(getattr(rules, self.methods[rules][0]))
        return method.__code__

    def _draw(self) -> None:
        if find("#hood").hidden:
            return
        self.draw_state()
        game = self.rules()
        run = tracing.last_run.get(game) if game else None
        code = run.code if run else self._first_method(type(game) if game else [*self.methods][-1])
        write(find("#hood-caption"), (JUST_RAN if run else WILL_RUN)(file=_path(code)))
        lines = _function(self._sources[_path(code)], code.co_firstlineno)
        rows = fill(find("#hood-source"), "hood-line", len(lines))
        for number, (row, line) in enumerate(zip(rows, lines, strict=True), code.co_firstlineno):
            if code is not self._shown:
                _colour(row, line)
            mark(row, "data-ran", bool(run and number in run.lines))
        self._shown = code


def _path(code: CodeType) -> str:
    return "py/tapis/" + code.co_filename.rpartition("tapis/")[2]


def _function(source: list[str], first_line: int) -> list[str]:
    """The lines of the function that starts here, up to the next line that is as far left."""
    head, *rest = source[first_line - 1 :]
    margin = len(head) - len(head.lstrip())
    length = next((n for n, line in enumerate(rest) if line[: margin + 1].strip(" )")), len(rest))
    return "\n".join(line[margin:] for line in [head, *rest[:length]]).rstrip().splitlines()


def _colour(row: Element, line: str) -> None:
    row.style.setProperty("--indent", len(line) - len(line.lstrip()))
    words = [word for word in WORDS.split(line) if word]
    for span, word in zip(fill(row, "hood-word", len(words)), words, strict=True):
        write(span, word)
        mark(span, "data-kind", "keyword" if iskeyword(word) else word[0] in '#"' and "remark")
