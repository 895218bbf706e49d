"""The code editor. It is CodeMirror, as pinned in package.json."""

from collections.abc import Callable
from typing import Any

from pyscript.ffi import create_proxy, to_js

from tapis.texts import Text
from tapis.web import messages
from tapis.web.dom import find
from tapis.web.events import on_action, run
from tapis.workshop.keeping.files import TOO_LONG

LABEL = Text("Votre code Python", "Your Python code")


class Editor:
    """One text at a time. Each text that it has shown keeps its own undo history."""

    def __init__(
        self, codemirror: Any, typed: Callable[[str], None], submit: Callable[[], None]
    ) -> None:
        self._state, self._view = state, view = codemirror.state, codemirror.view
        self._commands = commands = codemirror.commands
        language = codemirror.language
        self._typed = typed
        self._histories: dict[str, Any] = {}
        self._name = self._text = ""
        self._longest = 0
        self._is_typing = False
        self._marks = state.Compartment.new()  # The label, the lit line, and whether it is locked.
        self._marked: object = None

        def run_key(_: object) -> bool:
            submit()
            return True

        # Tab indents. CodeMirror lets it move on after Escape, so the keyboard is not trapped.
        keys = [{"key": "Mod-Enter", "run": create_proxy(run_key)}, commands.indentWithTab]
        keys += [*commands.defaultKeymap, *commands.historyKeymap]
        self._extensions = to_js(
            [
                view.keymap.of(to_js(keys)),
                view.highlightSpecialChars(),
                view.drawSelection(),
                commands.history(),
                language.syntaxHighlighting(language.defaultHighlightStyle),
                codemirror.python.python(),
                view.lineNumbers(),
                view.EditorView.lineWrapping,
                language.indentUnit.of("    "),
                language.indentOnInput(),
                language.bracketMatching(),
                state.EditorState.changeFilter.of(create_proxy(self._fits)),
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

    def show(self, name: str, text: str, longest: int, line: int | None, kind: str) -> None:
        """With no room to type, it is locked. `kind` is the class of the line to light."""
        self._longest = longest
        if name != self._name:
            self._histories[self._name] = self._editor.state
            fresh = self._state.EditorState.create(doc=text, extensions=self._extensions)
            self._editor.setState(self._histories.get(name, fresh))
            self._name, self._text, self._marked = name, self._editor.state.doc.toString(), None
        if text != self._text:
            change, self._text = {"changes": _difference(self._text, text), "filter": False}, text
            if not self._is_typing:  # What was cleaned out of a paste is undone with it.
                change["annotations"] = self._commands.isolateHistory.of("full")
            self._editor.dispatch(to_js(change))
        if self._marked != (marks := (line, kind, longest, Text.language, line and text)):
            self._marked = marks
            self._mark(line, kind)

    def _mark(self, line: int | None, kind: str) -> None:
        view, text = self._view, self._editor.state.doc
        label = {"aria-label": LABEL(), "aria-describedby": "editor-keys", "tabindex": "0"}
        marks, effects = [view.EditorView.contentAttributes.of(to_js(label))], []
        marks.append(self._state.EditorState.readOnly.of(not self._longest))
        if line:
            start = getattr(text.line(min(line, text.lines)), "from")
            mark = view.Decoration.line(to_js({"class": kind})).range(start)
            marks.append(view.EditorView.decorations.of(view.Decoration.set(mark)))
            effects.append(view.EditorView.scrollIntoView(start, to_js({"yMargin": 30})))
        effects.append(self._marks.reconfigure(to_js(marks)))
        self._editor.dispatch(to_js({"effects": effects}))

    def _updated(self, update: Any) -> None:
        if update.docChanged and (text := update.state.doc.toString()) != self._text:
            self._text, self._is_typing = text, True
            run(lambda: self._typed(text))
            self._is_typing = False

    def _do(self, command: str) -> None:
        getattr(self._commands, command)(self._editor)
        self._editor.focus()

    def _fits(self, transaction: Any) -> bool:
        if transaction.newDoc.length > max(self._longest, transaction.startState.doc.length):
            messages.notify(TOO_LONG.filled(n=self._longest))
            return False
        return True


def _difference(old: str, new: str) -> dict[str, object]:
    """The one stretch that differs, so that the cursor stays. JavaScript counts in UTF-16."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    first, last = (
        len(old[:place].encode("utf-16-le", "surrogatepass")) // 2
        for place in (start, len(old) - end)
    )
    return {"from": first, "to": last, "insert": new[start : len(new) - end]}


def _shared(one: str, other: str) -> int:
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
