"""A result's link shows that result and no other: its pupil may be the one who opens it."""

from zlib import crc32

from tapis.lessons.codes import Result, find_results
from tapis.roster import Roster, roster_slot
from tapis.school.marking import marking_of
from tapis.school.session import DeskSession
from tapis.school.wording import NO_NAME, title_of
from tapis.texts import Text
from tapis.web.teacher.views.inbox import DAMAGED, NEWER
from tapis.web.view import view

TITLE = Text("Résultat de {name}", "{name}'s result")
UNREADABLE = Text("Ce résultat ne peut pas être lu", "This result cannot be read")
SCORE = Text("{n} sur {total}", "{n} of {total}")
FILED = Text(
    "Il est dans le carnet de notes de ce navigateur : {title}.",
    "It is in this browser's mark book: {title}.",
)
SEND_IT = Text(
    "Ce lien est pour votre professeur : envoyez-le-lui. Le site n'envoie rien de lui-même.",
    "This link is for your teacher: send it to them. The site sends nothing by itself.",
)


def show(session: DeskSession, fragment: str) -> None:
    """It is filed, unless this is only its pupil's device. A reload files nothing again."""
    session.view, found = "receipt", find_results(fragment)
    result = next(iter(found.results), None)
    is_own = result is not None and _is_from_here(session, result)
    is_desk = result is not None and (not is_own or result.assignment in session.book.slots.ids)
    if is_desk and not session.visit.reloaded:
        session.paste(fragment)
    columns = [] if result is None else session.book.columns
    id = f"{result.attempt:x}-" if result else ""
    filed = next((c for c in columns if any(a.id.startswith(id) for a in c.attempts)), None)

    def draw() -> None:
        view("#receipt .buttons").mark("hidden", is_own)
        view("#receipt h2").write(TITLE(name=result.name or NO_NAME) if result else UNREADABLE())
        if result is None:
            view("#receipt-said").write((NEWER if found.newer else DAMAGED)(n=1))
            return
        column, right, total = filed and session.book.column(filed.id), result.right, result.asked
        for attempt in column.attempts if column else ():
            if column and attempt.id.startswith(id):  # A correction may have changed its mark.
                mark = marking_of(column).of(attempt)
                right, total = mark.right, mark.total
        view("#receipt-mark").write(SCORE(n=right, total=total) * bool(total))
        said = FILED(title=title_of(column)) if column else SEND_IT() if is_own else ""
        view("#receipt-said").write("" if session.visit.device.unsaved else said)

    session.watchers.append(draw)


def _is_from_here(session: DeskSession, result: Result) -> bool:
    players = (roster_slot(session.visit.device).load() or Roster()).players
    return any(crc32(player.id.encode()) == result.player for player in players if player.id)
