"""What the docs say fits in Safari's storage does."""

import pytest

from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.revision import Revision, schedule
from tapis.lessons.session import LessonSession
from tapis.player import OF_THE_DEVICE
from tapis.players.members import Members
from tests.lessons.support import deck_of, finish
from tests.players.support import DAY, Device


def year_of(weeks):
    """One pupil: a lesson of 30 words and a revision each week, with a fifth of them missed."""
    device = Device("0123456789abcd")
    for week in range(weeks):
        deck = deck_of((f"le mot {week}-{n}", f"the word {week}-{n}") for n in range(30))
        missed = [pair[0].text for pair in deck.pairs[::5]]
        lesson = Assignment(
            deck, (Step.WRITE,), id=f"{week:010}", title=f"Semaine {week} : la ville"
        )
        finish(session := LessonSession(device.visit(), deck, lesson), missed)
        schedule(session)
        device.seconds += 7 * DAY
        revision = Revision(device.visit())
        finish(revision, [question.asked.text for question in revision.questions.values()][::5])
    return device.storage


@pytest.mark.parametrize(("players", "weeks"), [(40, 40), (200, 8)])
def test_a_tablets_lessons(players, weeks):
    tablet, one = Device("0123456789abcd"), year_of(weeks)
    for number in range(players - 1):
        Members(tablet.visit()).add(f"Prénom {number}")
    for player in tablet.players():
        for key in one.stored_keys():
            if key != "players":
                prefix = "" if key.startswith(OF_THE_DEVICE) else player.prefix
                tablet.tabs[0].put(prefix + key, one.get(key))
    assert tablet.tabs[0].unsaved == []
