"""The plain way to the odds: memoised recursion over every card. Slow, and easy to believe.

It shares no code with the engine, and it handles the peek another way: by working out each draw's
chance given that the hole card makes no blackjack.
"""

from functools import cache


def without(unseen, value):
    return (*unseen[: value - 1], unseen[value - 1] - 1, *unseen[value:])


def results(rules, hand, up, unseen):
    """The expected results of standing, hitting and doubling. `rules` is None for classic."""
    ruled_out = {1: 10, 10: 1}.get(up) if rules and rules.peek else None

    def points(hard, has_ace):
        return hard + 10 if rules and has_ace and hard <= 11 else hard

    @cache
    def bank(hard, has_ace, first, player, unseen):
        total = points(hard, has_ace)
        if total > 21:
            return 1
        draws = total < 17 + (rules.h17 and total != hard) if rules else total < player
        if not draws:
            return (player > total) - (player < total)
        result = weight = 0
        for value, count in enumerate(unseen, 1):
            if count and not (first and value == ruled_out):
                weight += count
                if rules and first and {up, value} == {1, 10}:
                    result -= count
                else:
                    after = hard + value, has_ace or value == 1, False, player
                    result += count * bank(*after, without(unseen, value))
        return result / weight

    def stand(hard, has_ace, unseen):
        return bank(up, up == 1, True, points(hard, has_ace), unseen)

    def draw(hard, has_ace, unseen, then):
        left, result = sum(unseen), 0
        holes = left - unseen[ruled_out - 1] if ruled_out else left
        for value, count in enumerate(unseen, 1):
            if count:
                chance = (count - (0 if value == ruled_out else count / holes)) / (left - 1)
                after = hard + value, has_ace or value == 1, without(unseen, value)
                result += chance * (then(*after) if hard + value <= 21 else -1)
        return result

    @cache
    def best(*spot):
        return max(stand(*spot), draw(*spot, best))

    spot = sum(hand), 1 in hand, unseen
    return {"stand": stand(*spot), "hit": draw(*spot, best), "double": 2 * draw(*spot, stand)}
