"""« Sous le capot »: a game's variables, beside the source of the rules that just changed them."""

import re
from collections.abc import Callable
from functools import cache
from inspect import unwrap
from keyword import iskeyword
from types import CodeType
from typing import ClassVar

from pyscript import document, window

from tapis.sessions import Watched
from tapis.texts import Text
from tapis.web import addresses, dialogs, tracing
from tapis.web.dom import clone, find, find_all
from tapis.web.events import Event, listen, on_action
from tapis.web.features import fetch_bytes, fetch_part
from tapis.web.view import view

JUST_RAN = Text("Les lignes éclairées de {file} ont tourné.", "The lit lines of {file} have run.")
WILL_RUN = Text(
    "Jouez : cette fonction, dans {file}, va tourner.", "Play: this function, in {file}, will run."
)
NOTHING_RAN = Text(
    "Ce clic n'a rien fait : les règles n'ont pas été appelées.",
    "That click did nothing: the rules were not called.",
)
# Translators: both are calls of Python functions.
THEN, INSIDE = (
    Text("{calls}, puis {call}", "{calls}, then {call}"),
    Text("{calls}, en appelant {call}", "{calls}, calling {call}"),
)
WORDS = re.compile(r'(""".*?"""|#.*|\w+)')


class Hood:
    """The panel. A game gives the methods to follow, and draws its own variables."""

    template: str
    methods: ClassVar[dict[type, list[str]]]  # By class. The first is shown until one has run.
    timed: ClassVar[tuple[str, ...]] = ()  # Shown under the click's method, not in its place.

    def __init__(self, page: Watched) -> None:
        self._page = page
        self._sources: dict[str, list[str]] = {}
        self._before_press: list[tracing.Run] = []
        self._idle_at: object = None  # The game and its runs, when a click last ran nothing.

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
        addresses.set_parameter("hood", opening or None)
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
        find("#hood-code").append(*find_all("#hood .whole-game"))
        on_action("hood-close", self.toggle)
        self._page.watchers.append(self._draw)
        listen(document, "keydown", self._close_on_escape)
        listen(find("main"), "pointerdown", lambda _: self._before_click())
        listen(find("#hood .tabs"), "change", self._show_pane)
        listen(window, "resize", lambda _: self._scroll())
        listen(window, "click", self._after_click)
        self.bind()

    async def _close_on_escape(self, event: Event) -> None:
        if getattr(event, "key", "") == "Escape" and not (
            find("#hood").hidden or dialogs.has_open_dialog()
        ):
            await self.toggle()

    def _runs(self) -> list[tracing.Run]:
        """The latest call that a player made, and those that followed from it."""
        game = self.rules()
        runs = tracing.runs.get(game, []) if game else []
        leading = [n for n, r in enumerate(runs) if not (r.nested or r.code.co_name in self.timed)]
        return runs[leading[-1] :] if leading else runs[-1:]

    def _before_click(self) -> None:
        self._before_press = self._runs()

    def _after_click(self, event: Event) -> None:
        on_table = event.detail and event.target.closest(
            "#tapis img, #controls > button:not(.icon)"
        )
        if on_table and self._runs() == self._before_press:
            self._idle_at = self.rules(), self._before_press
            self._draw()

    def _first_method(self, rules: type) -> CodeType:
        method: Callable[..., object] = unwrap(getattr(rules, self.methods[rules][0]))
        return method.__code__

    def _draw(self) -> None:
        if find("#hood").hidden:
            return
        self.draw_state()
        game, runs = self.rules(), self._runs()
        first = self._first_method(type(game) if game else [*self.methods][-1])
        caption = JUST_RAN if runs else WILL_RUN
        caption = NOTHING_RAN if (game, runs) == self._idle_at else caption
        view("#hood-caption").write(
            caption(file=_path(runs[0].code if runs else first).rpartition("/")[2])
        )
        view("#hood-call").write(_calls(runs))
        lit: dict[CodeType, set[int]] = {} if runs else {first: set()}
        for run in runs:
            lit[run.code] = lit.get(run.code, set()) | run.lines
        source = view("#hood-source")
        # One call to the page: one for each word would take two frames.
        source.markup("".join(self._listing(code, lines) for code, lines in lit.items()))
        if runs and source.marks.get("data-run") != str(runs[-1].number):
            source.mark("data-run", runs[-1].number)
            self._scroll()

    def _show_pane(self, event: Event) -> None:
        view("#hood").mark("data-pane", event.target.value)
        self._scroll()

    def _scroll(self) -> None:
        """Bring the line on which a click's run ended into view, with what led to it above."""
        for run in self._runs()[:1] if not find("#hood").hidden else []:
            listing = find("#hood-source")
            line = find(f'[data-line="{max(run.lines)}"]', listing)
            listing.scrollTop = line.offsetTop + 1.5 * line.offsetHeight - listing.clientHeight

    def _listing(self, code: CodeType, ran: set[int]) -> str:
        lines = _function(self._sources[_path(code)], code.co_firstlineno)
        numbered = enumerate(lines, code.co_firstlineno)
        return f"<span>{''.join(_markup(line, n, n in ran) for n, line in numbered)}</span>"


def _calls(runs: list[tracing.Run]) -> str:
    calls = _call(runs[0]) if runs else ""
    for run in runs[1:]:
        calls = (INSIDE if run.nested else THEN)(calls=calls, call=_call(run))
    return calls


def _call(run: tracing.Run) -> str:
    simple = all(isinstance(value, int | str) for value in run.arguments)
    call = f"{run.code.co_name}({', '.join(map(str, run.arguments)) if simple else '…'})"
    return call if run.result is None else f"{call} → {run.result}"


def _path(code: CodeType) -> str:
    return "py/tapis/" + code.co_filename.rpartition("tapis/")[2]


def _function(source: list[str], first_line: int) -> list[str]:
    """The lines of the function that starts here, up to the next line that is as far left."""
    head, *rest = source[first_line - 1 :]
    margin = len(head) - len(head.lstrip())
    length = next((n for n, line in enumerate(rest) if line[: margin + 1].strip(" )")), len(rest))
    return "\n".join(line[margin:] for line in [head, *rest[:length]]).rstrip().splitlines()


@cache
def _markup(line: str, number: int, ran: bool) -> str:
    words = ""
    for word in filter(None, WORDS.split(line)):
        kind = "keyword" if iskeyword(word) else word[0] in '#"' and "remark"
        text = word.replace("&", "&amp;").replace("<", "&lt;")
        words += f'<span data-kind="{kind}">{text}</span>' if kind else text
    indent = len(line) - len(line.lstrip())
    return (
        f'<code style="--indent: {indent}" data-line="{number}"{" data-ran" * ran}>{words}</code>'
    )
