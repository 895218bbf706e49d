"""The text of a class list's file, through the readers that decks use. Load it as a feature."""

import re

from tapis.decks.lists import decoding
from tapis.decks.problems import Problem, Refused
from tapis.decks.workbook_limits import LARGEST_WORKBOOK
from tapis.decks.workbooks import likeliest_sheet
from tapis.refusal import Refusal
from tapis.school.rosters import TOO_LONG
from tapis.texts import Text
from tapis.web.decks.workbook_file import sheets_of
from tapis.web.dom import Element
from tapis.web.features import keep_offline, load_library
from tapis.web.files import content_of

PICTURE = Text(
    "Ce fichier est une image. Ouvrez une liste en CSV ou un classeur, ou écrivez les noms ici.",
    "This file is a picture. Open a CSV list or a workbook, or write the names here.",
)
# These would speak of decks and pairs.
REASONS = {Problem.PICTURE: PICTURE} | dict.fromkeys(
    (Problem.LIST_TOO_LARGE, Problem.LINE_TOO_LONG, Problem.TOO_MANY_PAIRS), TOO_LONG
)


async def text_of(file: Element) -> str:
    """For `tapis.school.rosters.read_roster`. A workbook gives its likeliest sheet."""
    content = await content_of(file, LARGEST_WORKBOOK + 1)
    is_workbook = re.match(decoding.SIGNATURES[Problem.WORKBOOK], content)
    keep_offline("editor")
    try:
        if not is_workbook:
            await load_library("chardet")
            return decoding.decode(content).text
        sheets = await sheets_of(content)
        return sheets[likeliest_sheet(sheets)].text()
    except Refused as refused:
        raise Refusal(REASONS.get(refused.problem, refused.reason)) from refused
