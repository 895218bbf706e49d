"""A workbook's sheets, as their cells show. The readers of formats load only if it has numbers."""

import asyncio

from pyodide.ffi import JsException
from pyscript import document, js_import, window

from tapis.decks.cell_formats import as_shown, library_for
from tapis.decks.workbooks import Sheet, read_workbook
from tapis.texts import Text, conventions
from tapis.web.features import fetch_bytes, load_library

NUMFMT = "runtime/formats/numfmt.js"


async def sheets_of(content: bytes) -> list[Sheet]:
    await load_library("python_calamine")
    sheets = read_workbook(content)
    if not any(sheet.numbers() for sheet in sheets):
        return sheets
    if library := library_for(content):
        # A failed import could not be tried again, and would not say why it failed.
        await asyncio.gather(load_library(library), fetch_bytes(NUMFMT))
        (numfmt,) = await js_import(
            window.URL.new(window.tapis.locate(NUMFMT), document.baseURI).href
        )

    def apply(code: str, number: float) -> str:
        try:
            shown = str(numfmt.format(code, number, locale=Text.language, leap1900=False))
        except JsException as error:
            raise ValueError(code) from error
        # Arabic's own marks go with its own digits, which the site does not use.
        return shown.replace("٫", conventions().decimal).replace("٬", conventions().thousands)

    return as_shown(content, sheets, apply)
