"""Judges each round as it ends, so that the statistics, the drill and the training find it done."""

from tapis.blackjack.review import Review
from tapis.blackjack.stored import Stored
from tapis.web.sliced_work import SlicedWork

_LATEST = 3
"""A quick player ends the next round before the last is judged."""

_worker = SlicedWork()


async def judge_latest(stored: Stored) -> None:
    review, journal = Review(stored.rules), stored.journal.load() or []
    await _worker.do(review.read(journal[-_LATEST:], lambda done: None))
    keep_judgements(review, stored)


def keep_judgements(review: Review, stored: Stored) -> None:
    journal = stored.journal.load() or []
    if (judged := review.annotate(journal)) != journal:
        stored.journal.save(judged)
