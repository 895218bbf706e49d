"""The page with no lesson in its address: the player's own, and the way to revise them."""

from tapis.lessons.entries import are_words_due, lessons_of
from tapis.texts import Text
from tapis.web import shell
from tapis.web.view import view

UNNAMED = Text("Leçon sans nom", "Unnamed lesson")
UNDER_WAY, FINISHED = Text("en cours", "under way"), Text("terminée", "finished")


def draw() -> None:
    visit = shell.visit()
    entries = lessons_of(visit.storage)
    view("main").mark("data-screen", "none")
    view("#no-deck").mark("hidden", bool(entries))
    view("#my-lessons").mark("hidden", not entries)
    is_due = are_words_due(entries, visit.clock())
    view("#my-lessons .button").mark("class", "button primary" if is_due else "button")
    for item, entry in zip(
        view("#my-lessons ul").fill("my-lesson", len(entries)), entries, strict=True
    ):
        item.part("a").mark("href", entry.address)
        item.part("b").write(entry.title or UNNAMED())
        item.part("span").write((UNDER_WAY if entry.under_way else FINISHED)())
