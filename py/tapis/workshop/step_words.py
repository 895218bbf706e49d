"""A step's place in its course, and its examples, in words."""

from tapis.texts import Text
from tapis.workshop.keeping.work import Work
from tapis.workshop.steps import Step, game_name, lessons

PLACE = Text("{game} · étape {n} sur {total}", "{game} · step {n} of {total}")
CHALLENGE = Text("{game} · défi", "{game} · challenge")
FREE = Text("{game} · mon jeu", "{game} · my game")
NAME = Text("{place} : {title}", "{place}: {title}")


def place(step: Step, work: Work | None = None) -> str:
    if work and work.assignment:
        number = [*work.steps, step.id].index(step.id) + 1
        return PLACE(game=work.assignment.title, n=number, total=len(work.steps))
    game, ids = game_name(step.course), [each.id for each in lessons(step.course)]
    if step.is_lesson:
        return PLACE(game=game, n=ids.index(step.id) + 1, total=len(ids))
    return (FREE if step.is_free else CHALLENGE)(game=game)


def full_name(step: Step, work: Work | None = None) -> str:
    return NAME(place=place(step, work), title=step.title)


def examples(step: Step, most: int | None = None) -> str:
    return "\n".join(f">>> {e.source}\n{e.printed or e.result}" for e in step.examples[:most])
