"""Judges each round as it ends, so that the statistics and the exercises find it done."""

from tapis.blackjack.judging import judge_waiting
from tapis.blackjack.stored import Stored
from tapis.web.sliced_work import SlicedWork

_worker = SlicedWork()


async def judge(stored: Stored) -> None:
    await _worker.do(judge_waiting(stored))
