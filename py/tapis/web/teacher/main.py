"""The teacher's desk in the page: make the session, bind the views, name the features."""

import asyncio

from pyscript import window

from tapis.decks.link import PREFIX, read_linked
from tapis.lessons.assignment import Assignment, read_assignment
from tapis.lessons.words import Words
from tapis.links import Link
from tapis.refusal import Refusal
from tapis.school.filing import LIST, Filing
from tapis.school.moving_in import move_in
from tapis.school.session import VIEWS, DeskSession
from tapis.web import messages, shell
from tapis.web.features import keep_offline, load_feature, offer_feature
from tapis.web.teacher.views import binding, inbox, receipt

COLUMNS_AT_A_TIME = 5


class Desk(shell.Page):
    reads_fragment = True

    async def open(self, link: Link) -> None:
        session, fragment = DeskSession(shell.visit()), window.location.hash
        for count, id in enumerate(session.book.slots.ids, start=1):
            session.book.column(id)  # The book keeps what it has read.
            if count % COLUMNS_AT_A_TIME == 0:
                await asyncio.sleep(0)
        session.view = link.choice("view", {name: name for name in VIEWS}) or session.view
        shell.attach(session)
        offer_feature("tapis.web.teacher.features.editor", session, "decks", "words-new")
        offer_feature("tapis.web.teacher.features.words", session, "words-sample")
        offer_feature("tapis.web.teacher.features.python", session, "assignment-new")
        offer_feature("tapis.web.teacher.features.checking", session, "class-check")
        offer_feature("tapis.web.teacher.features.guide", session, "guide")
        actions = "save-book", "save-results", "marks-moodle", "marks-copy"
        offer_feature("tapis.web.teacher.features.exporting", session, *actions)
        try:
            session.unreadable = move_in(session.visit, session.book)
            if fragment.startswith("#result"):
                receipt.show(session, fragment)
            else:
                await _follow(session, link, fragment)
            await inbox.name_unknown_lists(session)
        except Refusal as refusal:
            messages.notify(refusal.reason)
        await asyncio.sleep(0)
        binding.bind(session)

    async def finish(self) -> None:
        keep_offline("editor")


async def _follow(session: DeskSession, link: Link, fragment: str) -> None:
    """An address may name a column, or a deck: to see its results, or to make an assignment."""
    lesson, column = None, link.read("column", str)
    if fragment.startswith(PREFIX):
        lesson = read_linked(fragment, read_assignment)
    elif key := link.read("deck", str):
        deck = await (await load_feature("tapis.web.decks.open_deck", None)).playable_deck(key)
        lesson = deck and Assignment(deck)
    if lesson and session.view == "assignments" and not lesson.id:
        words = await load_feature("tapis.web.teacher.features.words", session)
        words.form(session).make(lesson.deck)
    elif lesson:
        (filing := Filing(session.book)).take_lesson(lesson)
        filing.finish()
        column = column or lesson.id or f"{LIST}{Words(lesson.deck).tag:08x}"
    session.catch_up()
    if column:
        session.show(column)
