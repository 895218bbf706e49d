"""The lesson's page: a lesson, the words to revise, or a player's lessons."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from pyscript import window

from tapis.decks.link import PREFIX, read_linked
from tapis.lessons.assignment import Assignment, read_assignment
from tapis.lessons.kept import Kept
from tapis.lessons.session import LessonSession, is_started
from tapis.lessons.signed import signed_slot
from tapis.links import Link
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.events import run
from tapis.web.features import load_feature, load_library
from tapis.web.lesson.views import binding
from tapis.web.people.who import Who

NOT_HERE = Text(
    "Ce paquet n'est pas dans ce navigateur, ou il a moins de deux paires. Demandez son lien ou "
    "son fichier.",
    "That deck is not in this browser, or has fewer than two pairs. Ask for its link or its file.",
)
NOT_YOURS = Text(
    "Cette leçon n'est pas parmi les vôtres. Ouvrez le lien de votre professeur.",
    "That lesson is not among yours. Open your teacher's link.",
)


class Lesson(shell.Page):
    reads_fragment = True

    async def open(self, link: Link) -> None:
        self._who = Who(self._start)
        self._lesson: Assignment | None = None
        self._show: Callable[[], Awaitable[None]] | None = None
        self._shown_to = ""  # The start of their keys.
        self.watchers.append(self._who.draw)
        lesson = None
        try:
            lesson = await _find_lesson(link, window.location.hash)
        except Refusal as refusal:
            messages.notify(refusal.reason)
        if lesson:
            await self._ask(lesson.as_asked(link))
        else:
            self._show = _open_revision if link.switch("revise") else self._open_list
            await self._who.at_once()

    async def _ask(self, lesson: Assignment) -> None:
        own, self._lesson = shell.visit().storage, lesson
        self._show = lambda: _open_lesson(lesson)
        if lesson.id or lesson.key in (signed_slot(own).load() or ()):
            await self._who.before(lesson.name, lambda theirs: is_started(theirs, lesson))
        else:
            await self._who.at_once()

    async def _start(self) -> None:
        """A session is one person's, so the page loads again for the next, on the same lesson."""
        if self._show:
            show, self._show, self._shown_to = self._show, None, shell.visit().player.prefix
            await show()
        if self._shown_to == shell.visit().player.prefix:
            return
        if self._lesson:
            visit = shell.visit()
            LessonSession(visit, self._lesson.deck, self._lesson).keep()
        window.location.reload()
        await asyncio.Event().wait()

    async def _open_list(self) -> None:
        await load_feature("tapis.web.lesson.features.lessons", self)


async def _open_revision() -> None:
    await (await _load_revision()).open_revision()


async def _open_lesson(lesson: Assignment) -> None:
    async def schedule() -> None:
        if session.awaits_scheduling:
            (await _load_revision()).schedule(session)
        elif session.progress.step is session.steps[-1]:  # Ahead: a pupil may leave at the end.
            with suppress(Refusal):
                await _load_revision()

    session = LessonSession(shell.visit(), lesson.deck, lesson)
    shell.attach(session)
    session.watchers.append(lambda: run(schedule))
    await binding.bind(session)


async def _load_revision() -> Any:
    await load_library("fsrs")
    return await load_feature("tapis.web.lesson.features.revision", None)


async def _find_lesson(link: Link, fragment: str) -> Assignment | None:
    if fragment.startswith(PREFIX):
        return read_linked(fragment, read_assignment)
    if (key := link.read("lesson", str)) is not None:
        if words := Kept(shell.visit(), key).words:
            return words.lesson
        raise Refusal(NOT_YOURS)
    if (key := link.read("deck", str)) is not None:
        library = await load_feature("tapis.web.decks.open_deck", None)
        if deck := await library.playable_deck(key):
            return Assignment(deck)
        raise Refusal(NOT_HERE)
    return None
