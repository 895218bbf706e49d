"""Released names of `tapis.memory.decks` and `tapis.memory.lesson`."""

import codecs

from tapis.legacy.results import ACTIVITIES, CLASS, HEADINGS, NO_NAME, VERSION, Inbox, Report, cells  # noqa: F401
from tapis.memory.decks.old_lists.reader import without_emphasis  # noqa: F401

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
