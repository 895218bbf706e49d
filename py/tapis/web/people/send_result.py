"""A pupil's result as a link and a code, for the teacher."""

import asyncio
from collections.abc import Callable
from functools import partial

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.lessons.codes import Result, write_code
from tapis.texts import Text
from tapis.web import shell
from tapis.web.events import on_action
from tapis.web.features import fetch_part
from tapis.web.people.signature import Signature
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
    def __init__(self, signed: Callable[[], None] | None = None) -> None:
        """A lesson is told once its result is `signed`. A game's may be signed by anyone."""
        self._result: Result | None = None
        self._signed, self._signature, self._code = signed, Signature(self._draw), ""

    async def offer(self, result: Result) -> None:
        await asyncio.gather(fetch_part("send-result"), self._signature.open())
        if self._result is None:
            on_action("copy-result-link", partial(self._copy, as_link=True))
            on_action("copy-result-code", partial(self._copy, as_link=False))
            on_action("share-result", self._share)
            view("[data-action=share-result]").mark(
                "hidden", not hasattr(window.navigator, "share")
            )
        self._result = result
        self._draw()
        shell.open_dialog("#send-result")

    def _link(self) -> str:
        return str(window.URL.new(f"lesson.html#result={self._code}", document.baseURI).href)

    def _draw(self) -> None:
        assert self._result
        player = self._signature.player
        self._code = write_code(self._result.signed(player, shell.visit().clock()))
        if player.name and self._signed:
            self._signed()
        self._signature.draw(player.name)
        view("[data-action=sign-other]").mark("hidden", bool(self._signed))
        view("#result-code").write(self._code)
        view("#send-result [role=status]").write("")

    async def _copy(self, as_link: bool) -> None:
        status = COPIED
        try:
            await window.navigator.clipboard.writeText(self._link() if as_link else self._code)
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
