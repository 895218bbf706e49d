"""A pupil drops a lesson: its words are no longer revised."""

from tapis.lessons import corrections
from tapis.lessons.entries import Entry
from tapis.lessons.kept import Kept, tell_the_menu
from tapis.removed import Removed
from tapis.visit import Visit


def drop_lesson(visit: Visit, entry: Entry) -> str:
    """Gives the id to undo it by."""
    removed, names = Removed(visit), Kept(visit, entry.key).slot_names
    if any(each.player or each.kind == "lesson" for each in removed.latest.values()):
        # Whoever is brought back may need its words.
        names = [name for name in names if not name.startswith(corrections.PREFIX)]
    id = removed.take("lesson", " · ".join(filter(None, (entry.title, visit.player.name))), names)
    tell_the_menu(visit.storage)
    return id
