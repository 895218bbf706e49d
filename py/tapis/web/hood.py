"""« Sous le capot »: a game's variables, beside the source of the rules that just changed them."""

import re
from collections.abc import Callable
from functools import cache
from inspect import unwrap
from keyword import iskeyword
from types import CodeType
from typing import ClassVar, Protocol

from pyscript import document

from tapis.texts import Text
from tapis.web import tracing
from tapis.web.dom import clone, find
from tapis.web.events import on_action
from tapis.web.features import fetch_bytes, fetch_part
from tapis.web.view import view

JUST_RAN = Text(
    "La fonction qui vient de tourner, dans {file}. Les lignes exécutées sont éclairées.",
    "The function that just ran, in {file}. The lines that ran are lit.",
)
WILL_RUN = Text(
    "Jouez : cette fonction, dans {file}, va tourner.", "Play: this function, in {file}, will run."
)
WORDS = re.compile(r'(""".*?"""|#.*|\w+)')


class _Watched(Protocol):
    """A page or a session."""

    watchers: list[Callable[[], None]]


class Hood:
    """The panel. A game gives the methods to follow, and draws its own variables."""

    template: str
    methods: ClassVar[dict[type, list[str]]]  # By class. The first is shown until one has run.

    def __init__(self, page: _Watched) -> None:
        self._page = page
        self._sources: dict[str, list[str]] = {}

    def rules(self) -> object:
        """The object whose methods play the game on the table, if there is one."""

    def bind(self) -> None:
        """Called once, when the panel is in the page."""

    def draw_state(self) -> None:
        """Called at each change, while the panel is open."""

    async def toggle(self) -> None:
        if not self._sources:
            await self._load()
        panel, button = view("#hood"), view("[data-action=hood]")
        opening = panel.element.hidden
        if panel.element.contains(document.activeElement):
            button.element.focus()
        panel.mark("hidden", not opening)
        view("body").mark("data-hood", opening)
        button.mark("aria-expanded", str(opening).lower())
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
        view("#hood-caption").write((JUST_RAN if run else WILL_RUN)(file=_path(code)))
        ran = run.lines if run else set()
        lines = enumerate(
            _function(self._sources[_path(code)], code.co_firstlineno), code.co_firstlineno
        )
        # One call to the page: one for each word would take two frames.
        view("#hood-source").markup("".join(_markup(line, n in ran) for n, line in lines))


def _path(code: CodeType) -> str:
    return "py/tapis/" + code.co_filename.rpartition("tapis/")[2]


def _function(source: list[str], first_line: int) -> list[str]:
    """The lines of the function that starts here, up to the next line that is as far left."""
    head, *rest = source[first_line - 1 :]
    margin = len(head) - len(head.lstrip())
    length = next((n for n, line in enumerate(rest) if line[: margin + 1].strip(" )")), len(rest))
    return "\n".join(line[margin:] for line in [head, *rest[:length]]).rstrip().splitlines()


@cache
def _markup(line: str, ran: bool) -> str:
    words = ""
    for word in filter(None, WORDS.split(line)):
        kind = "keyword" if iskeyword(word) else word[0] in '#"' and "remark"
        text = word.replace("&", "&amp;").replace("<", "&lt;")
        words += f'<span data-kind="{kind}">{text}</span>' if kind else text
    indent = len(line) - len(line.lstrip())
    return f'<code style="--indent: {indent}"{" data-ran" * ran}>{words}</code>'
