"""When to revise a word, as the fsrs library schedules it. A page loads that library first."""

from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler, State

from tapis.lessons.kept import Recall

EARLY_S = 8 * 3600  # A word that is due on Tuesday evening is due after school too.

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def reviewed(recall: Recall | None, right: bool, now: float) -> Recall:
    card = Card(card_id=0)
    if recall:
        # The library counts whole days, and this review may be a few hours early.
        last = _date(min(recall.reviewed - EARLY_S, now))
        card = Card(0, State.Review, None, recall.stability, recall.difficulty, last_review=last)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if right else Rating.Again, _date(now))
    assert card.stability and card.difficulty
    due = int(card.due.timestamp()) - EARLY_S
    return Recall(due, int(now), round(card.stability, 3), round(card.difficulty, 3))


def _date(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
