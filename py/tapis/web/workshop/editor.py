"""The code editor. It is the CodeMirror that PyScript's package ships for its own editor."""

import asyncio
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy, to_js

from tapis.texts import Text
from tapis.web import messages
from tapis.web.dom import find
from tapis.web.events import on_action, run
from tapis.web.features import Unavailable
from tapis.workshop.steps import LONGEST_CODE
from tapis.workshop.work import TOO_LONG

# Each module's file in PyScript, and its name there if that file exports it under a short one.
MODULES = {
    "core": ("codemirror-BDx3jn9j.js", ""),
    "commands": ("codemirror_commands-JTJPAaAA.js", ""),
    "python": ("codemirror_lang-python-r-dBg-Wd.js", ""),
    "state": ("codemirror_state-DxSVIxgn.js", ""),
    "language": ("codemirror_language-BeYrpeur.js", "x"),
    "view": ("codemirror_view-BsXnWedx.js", "v"),
}
LABEL = Text("Votre code Python", "Your Python code")


async def load_codemirror() -> dict[str, Any]:
    async def load(file: str, name: str) -> Any:
        try:
            module = await window.tapis.importModule(f"runtime/pyscript/{file}")
        except JsException as error:
            raise Unavailable(file) from error
        return getattr(module, name) if name else module

    modules = await asyncio.gather(*(load(*place) for place in MODULES.values()))
    return dict(zip(MODULES, modules, strict=True))


class Editor:
    """One text at a time. Each text that it has shown keeps its own undo history."""

    def __init__(
        self, codemirror: dict[str, Any], typed: Callable[[str], None], submit: Callable[[], None]
    ) -> None:
        self._state, self._view = state, view = codemirror["state"], codemirror["view"]
        language, self._commands = codemirror["language"], codemirror["commands"]
        self._typed = typed
        self._histories: dict[str, Any] = {}
        self._name = self._text = ""
        self._marks = state.Compartment.new()  # The label and the line at fault.
        self._marked: object = None

        def run_key(_: object) -> bool:
            submit()
            return True

        # Tab indents. CodeMirror lets it move on after Escape, so the keyboard is not trapped.
        keys = [{"key": "Mod-Enter", "run": create_proxy(run_key)}, self._commands.indentWithTab]
        self._extensions = to_js(
            [
                view.keymap.of(to_js(keys)),
                codemirror["core"].minimalSetup,
                codemirror["python"].python(),
                view.lineNumbers(),
                view.EditorView.lineWrapping,
                language.indentUnit.of("    "),
                language.indentOnInput(),
                language.bracketMatching(),
                state.EditorState.changeFilter.of(create_proxy(_fits)),
                view.EditorView.updateListener.of(create_proxy(self._updated)),
                self._marks.of(to_js([])),
            ]
        )
        self._editor = view.EditorView.new(parent=find("#editor"))
        for action, command in [
            ("undo", "undo"),
            ("redo", "redo"),
            ("indent", "indentMore"),
            ("dedent", "indentLess"),
        ]:
            on_action(action, lambda command=command: self._do(command))  # type: ignore[misc]

    def show(self, name: str, text: str, faulty_line: int | None) -> None:
        if name != self._name:
            self._histories[self._name] = self._editor.state
            fresh = self._state.EditorState.create(doc=text, extensions=self._extensions)
            self._editor.setState(self._histories.get(name, fresh))
            self._name, self._text, self._marked = name, self._editor.state.doc.toString(), None
        if text != self._text:
            self._text = text
            change = {"from": 0, "to": self._editor.state.doc.length, "insert": text}
            apart = self._commands.isolateHistory.of("full")
            self._editor.dispatch(to_js({"changes": change, "annotations": apart, "filter": False}))
        if self._marked != (faulty_line, Text.language):
            self._marked = faulty_line, Text.language
            self._mark(faulty_line)

    def _mark(self, line: int | None) -> None:
        view, text = self._view, self._editor.state.doc
        label = {"aria-label": LABEL(), "aria-describedby": "editor-keys", "tabindex": "0"}
        marks, effects = [view.EditorView.contentAttributes.of(to_js(label))], []
        if line:
            start = getattr(text.line(min(line, text.lines)), "from")
            mark = view.Decoration.line(to_js({"class": "faulty"})).range(start)
            marks.append(view.EditorView.decorations.of(view.Decoration.set(mark)))
            effects.append(view.EditorView.scrollIntoView(start))
        effects.append(self._marks.reconfigure(to_js(marks)))
        self._editor.dispatch(to_js({"effects": effects}))

    def _updated(self, update: Any) -> None:
        if update.docChanged and (text := update.state.doc.toString()) != self._text:
            self._text = text
            run(lambda: self._typed(text))

    def _do(self, command: str) -> None:
        getattr(self._commands, command)(self._editor)
        self._editor.focus()


def _fits(transaction: Any) -> bool:
    if transaction.newDoc.length > max(LONGEST_CODE, transaction.startState.doc.length):
        messages.notify(TOO_LONG)
        return False
    return True
