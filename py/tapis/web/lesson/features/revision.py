"""« Réviser » in the page. The fsrs library must be loaded before this module."""

from pyscript import window

from tapis.backups import PLANS
from tapis.lessons.revision import Revision, schedule
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.backup_offer import BackupOffer
from tapis.web.decks import picture_store, speech
from tapis.web.events import on_action
from tapis.web.lesson.views.writing import Writing, draw_score
from tapis.web.view import view

__all__ = ["open_revision", "schedule"]

TITLE = Text("Réviser", "Revise")
LEFT = Text("{n:mot|mots} à écrire", "{n:word|words} to write")
DONE, NOTHING = (
    Text("Révision terminée", "Revision done"),
    Text("Rien à réviser", "Nothing to revise"),
)
MORE = Text("D'autres mots vous attendent.", "More words are waiting for you.")
LATER = Text("Prochains mots à réviser : {day}.", "Next words to revise: {day}.")
NEVER = Text(
    "Terminez une leçon : ses mots reviendront ici, juste avant que vous les oubliiez.",
    "Finish a lesson: its words will come back here, just before you would forget them.",
)


async def open_revision() -> None:
    async def start() -> None:
        session.start()
        await _prepare(session)
        session.refresh()

    session = Revision(shell.visit())
    shell.attach(session)
    await _prepare(session)
    writing = Writing(session.answer, session.claim)
    offer = BackupOffer("#backup-offer", PLANS)
    on_action("revise", start, destroys=True)
    session.watchers.append(lambda: _draw(session, writing))
    session.watchers.append(lambda: offer.draw(not session.drill.waiting))
    session.refresh()


async def _prepare(session: Revision) -> None:
    for deck in {question.lesson.deck for question in session.questions.values()}:
        await speech.prepare(deck)
        await picture_store.find_pictures(deck.pictures)


def _draw(session: Revision, writing: Writing) -> None:
    main, drill = view("main"), session.drill
    was_writing = main.marks.get("data-screen") == "write"
    main.mark("data-revising", True)
    main.mark("data-screen", "write" if drill.waiting else "revised")
    main.mark("data-verdict", drill.verdict)
    view(".rail h1").write(TITLE())
    view("#count").write(LEFT(n=len(set(drill.waiting))))
    if drill.waiting:
        writing.draw(drill, session.questions, is_alone=True)
        return
    due = session.next_due
    has_more = due is not None and due <= shell.visit().clock()
    view("#sheet h2").write((DONE if drill.first_tries else NOTHING)())
    draw_score(drill if drill.first_tries else None)
    view("#next-revision").write(
        NEVER() if due is None else MORE() if has_more else LATER(day=_day(due))
    )
    view("[data-action=revise]").mark("hidden", not has_more)
    messages.say("")
    if was_writing:
        view("#sheet h2").element.focus()


def _day(seconds: float) -> str:
    """With the time, if it is today."""
    date = window.Date.new(1000.0 * seconds)
    parts = {"weekday": "long", "day": "numeric", "month": "long"}
    if date.toDateString() == window.Date.new().toDateString():
        parts |= {"hour": "numeric", "minute": "numeric"}
    return str(window.Intl.DateTimeFormat.new(Text.language, **parts).format(date))
