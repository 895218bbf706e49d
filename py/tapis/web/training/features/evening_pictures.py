"""The planner's two pictures: how an evening can end, and what each true count is worth."""

from tapis.blackjack.evening.planner import Answer
from tapis.blackjack.evening.spread import Spread
from tapis.blackjack.training.counting import signed
from tapis.texts import Text, figure
from tapis.web.training.features.evening_figures import chance, gain
from tapis.web.view import view

_ENDINGS = Text(
    "Les fins de soirée possibles, de {low} à {high}",
    "How an evening can end, from {low} to {high}",
)
_AT_MOST, _AT_LEAST = Text("{n} ou moins", "{n} or less"), Text("{n} ou plus", "{n} or more")
_LABEL_EVERY = 5
_HIGHEST_COUNT = 6


def draw_endings(answer: Answer) -> None:
    evening = answer.chosen
    bars, tallest = evening.bars, max(evening.ruin, *(bar.chance for bar in evening.bars))
    lowest = max(bars[0].low, -answer.amounts.bankroll)
    view("#endings").mark("aria-label", _ENDINGS(low=gain(lowest), high=gain(bars[-1].high)))
    view("#broke").mark("style", f"--share: {evening.ruin / tallest:.3f}")
    view("#broke b").write(chance(evening.ruin) if 0.01 <= evening.ruin <= 0.99 else "")
    every = _LABEL_EVERY * (1 + (len(gain(bars[-1].high)) > _LABEL_EVERY + 1))
    every = min(every, 1 + len(bars) // 3)
    for column, bar in zip(view("#ending-bars").fill("ending-bar", len(bars)), bars, strict=True):
        is_usual = bar.high >= evening.low and bar.low < evening.high
        column.mark("class", ("ahead" if bar.high > 0 else "behind") if is_usual else "rare")
        column.mark("style", f"--share: {bar.chance / tallest:.3f}")
        is_named = round(bar.high / (bar.high - bar.low)) % every == 0
        column.part("span").write(gain(bar.high) if is_named else "")


def draw_counts(spread: Spread | None) -> None:
    """A table whose cells hold bars, so that a screen reader has every figure."""
    view("#count-worth").mark("hidden", not (spread and spread.by_count))
    if not (spread and spread.by_count):
        return
    worths = {n: worth for n, worth in spread.up_to(_HIGHEST_COUNT).items() if worth.share}
    widest = max(abs(worth.mean) for worth in worths.values())
    commonest = max(worth.share for worth in worths.values())
    ends = {min(worths): _AT_MOST, max(worths): _AT_LEAST}
    rows = view("#count-worth tbody").fill("count-row", len(worths))
    for row, (count, (share, mean, _)) in zip(rows, reversed(worths.items()), strict=True):
        row.mark("data-count", count)
        row.mark("data-share", share)
        row.mark("data-edge", mean)
        row.mark("class", "ahead" if mean > 0 else "behind")
        row.mark("style", f"--edge: {mean / widest:.3f}; --often: {share / commonest:.3f}")
        row.part("th").write(ends[count](n=signed(count)) if count in ends else signed(count))
        row.part(".edge span").write(figure(mean, "+z.1%"))
        row.part(".often span").write(figure(share, ".0%") if share >= 0.005 else chance(share))
