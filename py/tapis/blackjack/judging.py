"""Judges a table's rounds once each, for the statistics and the exercises."""

from collections.abc import Callable

from tapis.blackjack.journal import is_judged
from tapis.blackjack.odds import Work
from tapis.blackjack.review import Review
from tapis.blackjack.stored import Stored


def judge_waiting(
    stored: Stored, report: Callable[[float], object] = lambda done: None
) -> Work[None]:
    """The round that has just ended, and any whose page was left before it was judged."""
    review = Review(stored.rules)
    yield from review.read([e for e in stored.journal.load() or [] if not is_judged(e)], report)
    keep_judgements(review, stored)


def keep_judgements(review: Review, stored: Stored) -> None:
    journal = stored.journal.load() or []
    if (judged := review.annotate(journal)) != journal:
        stored.journal.save(judged)
