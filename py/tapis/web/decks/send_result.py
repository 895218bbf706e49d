"""A pupil's result as a link and a code, for the teacher."""

from functools import partial

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.lessons.codes import Result, write_code
from tapis.texts import Text
from tapis.web import shell
from tapis.web.events import listen, on_action
from tapis.web.features import fetch_part
from tapis.web.view import view

COPIED = Text(
    "C'est copié. Collez-le dans un message à votre professeur.",
    "Copied. Paste it in a message to your teacher.",
)
COPY_BY_HAND = Text(
    "Le code est sélectionné : copiez-le, puis collez-le dans un message à votre professeur.",
    "The code is selected: copy it, then paste it in a message to your teacher.",
)


class Sender:
    def __init__(self) -> None:
        self._result: Result | None = None

    async def offer(self, result: Result) -> None:
        await fetch_part("send-result")
        if self._result is None:
            listen(view("#send-result").element, "close", lambda _: self._put_name_away())
            listen(view("#result-name").element, "input", lambda _: self._draw())
            on_action("copy-result-link", partial(self._copy, as_link=True))
            on_action("copy-result-code", partial(self._copy, as_link=False))
            on_action("share-result", self._share)
            view("[data-action=share-result]").mark(
                "hidden", not hasattr(window.navigator, "share")
            )
        last, name = self._result, shell.visit().player.name
        is_again = last and last.attempt == result.attempt
        view("#result-name").element.value = last.name if last and is_again else name
        self._result = result
        self._draw()
        shell.open_dialog("#send-result")

    def _put_name_away(self) -> None:
        """A typed name stays with its attempt: the next one may be another pupil's."""
        field = view("#result-name").element
        if self._result and not view("#send-result").element.open:
            self._result, field.value = self._result._replace(name=field.value), ""

    def _code(self) -> str:
        assert self._result
        return write_code(self._result._replace(name=view("#result-name").element.value))

    def _link(self) -> str:
        return str(window.URL.new(f"lesson.html#result={self._code()}", document.baseURI).href)

    def _draw(self) -> None:
        view("#result-code").write(self._code())
        view("#send-result [role=status]").write("")

    async def _copy(self, as_link: bool) -> None:
        status = COPIED
        try:
            await window.navigator.clipboard.writeText(self._link() if as_link else self._code())
        except (JsException, AttributeError):  # A page on plain http has no clipboard.
            window.getSelection().selectAllChildren(view("#result-code").element)
            status = COPIED if document.execCommand("copy") else COPY_BY_HAND
        view("#send-result [role=status]").write(status())

    async def _share(self) -> None:
        try:
            await window.navigator.share(url=self._link())
        except JsException as error:  # A frame may forbid it.
            if getattr(error, "name", "") != "AbortError":  # Or the pupil has closed the sheet.
                await self._copy(as_link=True)
