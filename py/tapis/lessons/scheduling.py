"""When to revise a word, as the fsrs library schedules it. A page loads that library first."""

from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler, State

from tapis.lessons.entries import SLACK_S
from tapis.lessons.recalls import Recall

EARLY_S = 8 * 3600  # A word that is due on Tuesday evening is due after school too.
DOUBTFUL_DAYS = 7

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def reviewed(recall: Recall | None, right: bool, now: float) -> Recall:
    card = Card(card_id=0)
    if recall:
        # The library counts whole days, and this review may be a few hours early.
        last = _date(min(recall.reviewed - EARLY_S, now))
        # After a gap that only a wrong clock saw, a word seems far better known than it is.
        is_doubtful = recall.reviewed > now + SLACK_S
        stability = min(recall.stability, DOUBTFUL_DAYS) if is_doubtful else recall.stability
        card = Card(0, State.Review, None, stability, recall.difficulty, last_review=last)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if right else Rating.Again, _date(now))
    assert card.stability and card.difficulty
    due = int(card.due.timestamp()) - EARLY_S
    reviews = recall.reviews + 1 if recall else 1
    return Recall(due, int(now), round(card.stability, 3), round(card.difficulty, 3), reviews)


def _date(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
