"""Files that become a deck: word lists, workbooks and deck files."""

import re

from pyscript import window

from tapis.decks import deck_file
from tapis.decks.drafts import Draft, draft_of
from tapis.decks.editing import Editing
from tapis.decks.lists import decoding
from tapis.decks.lists.reader import Choices
from tapis.decks.problems import Problem, Refused
from tapis.lessons.corrections import keep_words
from tapis.lessons.entries import Entry
from tapis.school.giving import assignment_in_file
from tapis.texts import Text
from tapis.web import shell
from tapis.web.decks import open_deck
from tapis.web.decks.editor import media_import
from tapis.web.decks.editor.fields import name_of
from tapis.web.decks.editor.status import Status
from tapis.web.dom import Element
from tapis.web.features import load_feature, load_library
from tapis.web.files import content_of

FIRST_BYTES = 2000

READING = Text("Lecture de « {name} »…", "Reading “{name}”…")


async def open_file(file: Element, editing: Editing, status: Status) -> None:
    """A file's size is checked unread. One that is refused leaves the deck on screen alone."""
    status.say(READING.filled(name=file.name[:60]))
    try:
        start = await content_of(file, FIRST_BYTES)
        if re.match(decoding.SIGNATURES[Problem.WORKBOOK], start):
            sheets = await load_feature("tapis.web.decks.editor.sheets", editing)
            await sheets.open_workbook(file, editing)
        elif deck_file.looks_like_json(start):
            await _open_deck_file(file, editing, status)
        else:
            decoding.check_signature(start)
            await _open_list(file, editing)
    finally:
        status.say(None)


async def _open_deck_file(file: Element, editing: Editing, status: Status) -> None:
    """The file of an assignment leads on to its lesson."""
    if file.size > deck_file.LARGEST_FILE:
        raise Refused(Problem.FILE_TOO_LARGE)
    content = await content_of(file, file.size)
    deck, media = deck_file.read_file(content)
    lesson = assignment_in_file(content)
    deck = await media_import.with_own_keys(deck, media, status.say)
    editing.add(draft_of(deck))
    if lesson:
        keep_words(shell.visit().device, lesson._replace(deck=deck))
        window.location.assign(Entry(lesson.key).address)


async def _open_list(file: Element, editing: Editing) -> None:
    await load_library("chardet")
    content = await content_of(file, decoding.LARGEST_LIST + 1)
    text, guessed = decoding.decode(content)
    await open_deck.load_reader(text)
    menu = guessed and await load_feature("tapis.web.decks.editor.encoding_menu", editing)
    draft = Draft(name_of(file), text, Choices(from_csv=file.name.lower().endswith(".csv")))
    draft.deck()
    editing.add(draft)
    if menu:
        menu.offer(editing, content)
