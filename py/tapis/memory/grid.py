"""How the cards are laid out, and where the arrow keys lead."""

from math import ceil

# The sizes that the settings offer, as the short and the long side of a full grid.
FULL_GRIDS = {
    2: (2, 2),
    3: (2, 3),
    6: (3, 4),
    8: (4, 4),
    10: (4, 5),
    12: (4, 6),
    15: (5, 6),
    18: (6, 6),
    24: (6, 8),
    32: (8, 8),
}
ORIGINAL_PAIRS = 10


def columns_for(
    pairs: int, width: float, height: float, upright: bool = False, wide_cards: bool = False
) -> int:
    """The number of columns that makes square cards largest in this room.

    >>> columns_for(12, 360, 480), columns_for(12, 1300, 600), columns_for(10, 360, 480)
    (4, 6, 5)
    """
    free = upright and wide_cards  # Words need the width more than a full last row.
    if pairs == ORIGINAL_PAIRS and not free:
        return 4 if upright else 5  # The original 4 rows of 5, stood up on an `upright` screen.
    cards = 2 * pairs

    def merit(columns: int) -> tuple[float, int]:
        rows = ceil(cards / columns)
        gaps = rows * columns - cards
        size = min(width / columns, height / rows)
        return size * (1 if gaps == 0 else 0.9 if gaps <= columns / 2 else 0.75), -gaps

    return max((not free and FULL_GRIDS.get(pairs)) or range(2, cards + 1), key=merit)


def neighbour(card: int, key: str, cards: int, columns: int, whole_table: bool = False) -> int:
    """The card that a key leads to. At an edge, or for any other key, the same card."""
    row_start = card - card % columns
    row_end = min(row_start + columns, cards) - 1
    targets = {
        "ArrowLeft": max(card - 1, row_start),
        "ArrowRight": min(card + 1, row_end),
        "ArrowUp": card - columns if row_start else card,
        "ArrowDown": min(card + columns, cards - 1) if row_end < cards - 1 else card,
        "Home": 0 if whole_table else row_start,
        "End": cards - 1 if whole_table else row_end,
    }
    return targets.get(key, card)
