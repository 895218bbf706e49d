"""The page with no lesson in its address: the player's own, to open, revise or drop."""

from pyscript import window

from tapis.lessons.dropping import drop_lesson
from tapis.lessons.entries import Entry, are_words_due, lessons_of
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen
from tapis.web.undo import bring_back
from tapis.web.view import view

UNNAMED = Text("Leçon sans nom", "Unnamed lesson")
UNDER_WAY, FINISHED = Text("en cours", "under way"), Text("terminée", "finished")
DROPPED = Text("retirée", "removed")
DROP, UNDO = Text("Retirer", "Remove"), Text("Annuler", "Undo")

_dropped: dict[str, tuple[Entry, str]] = {}  # They keep their line, with the id that undoes it.


def mount(page: shell.Page) -> None:
    listen(find("#my-lessons ul"), "click", _drop_or_undo)
    listen(window, "storage", lambda _: _draw())
    page.watchers.append(_draw)
    _draw()


async def _drop_or_undo(event: Event) -> None:
    button, visit = event.target.closest("[data-lesson]"), shell.visit()
    if not button or is_second_tap(event):
        return
    key = button.dataset.lesson
    if entry := next((e for e in lessons_of(visit.storage) if e.key == key), None):
        _dropped[key] = entry, drop_lesson(visit, entry)
        messages.say("", f"{entry.title or UNNAMED()}, {DROPPED()}")
    elif key in _dropped:
        await bring_back(_dropped[key][1])
        messages.say("")
    _draw()


def _draw() -> None:
    visit = shell.visit()
    kept = {entry.key: entry for entry in lessons_of(visit.storage)}
    shown = {key: entry for key, (entry, _) in _dropped.items()} | kept
    entries = sorted(shown.values(), key=lambda entry: (-entry.opened, entry.key))
    view("main").mark("data-screen", "none")
    view("#no-deck").mark("hidden", bool(entries))
    view("#my-lessons").mark("hidden", not entries)
    is_due = are_words_due(kept.values(), visit.clock())
    view("#my-lessons .button").mark("class", "button primary" if is_due else "button")
    items = view("#my-lessons ul").fill("my-lesson", len(entries))
    for item, entry in zip(items, entries, strict=True):
        is_kept, state = entry.key in kept, UNDER_WAY if entry.under_way else FINISHED
        item.part("a").mark("href", entry.address if is_kept else None)
        item.part("b").write(entry.title or UNNAMED())
        item.part("b").mark("id", f"lesson-{entry.key}")
        item.part("span").write((state if is_kept else DROPPED)())
        item.part("button").write((DROP if is_kept else UNDO)())
        item.part("button").mark("data-lesson", entry.key)
        item.part("button").mark("aria-describedby", f"lesson-{entry.key}")
