"""What js/workshop-start.js has been fetching while Python loaded."""

from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from tapis.web.features import Unavailable


async def started(name: str) -> Any:
    try:
        return await getattr(window.tapis.workshop, name)()
    except JsException as error:
        raise Unavailable(name) from error
