"""Reads the files that a teacher has chosen or dropped."""

import asyncio

from tapis.refusal import Refusal
from tapis.school.book import Book
from tapis.school.filing import Filing
from tapis.school.hand_in_files import LARGEST_ZIP, read_file
from tapis.web.dom import Element
from tapis.web.files import content_of


async def read(book: Book, files: list[Element]) -> Filing:
    filing = Filing(book)
    for file in files:
        try:
            for _ in read_file(filing, file.name, await content_of(file, LARGEST_ZIP + 1)):
                await asyncio.sleep(0)
        except Refusal as refusal:
            filing.refuse(file.name, refusal.reason)
    return filing
