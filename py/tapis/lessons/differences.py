"""Which letters of a wrong answer differ from the right one."""

from difflib import SequenceMatcher
from itertools import groupby

Letters = list[tuple[str, bool]]  # Runs of letters, and whether each differs.


def differences(typed: str, accepted: list[str], strict: bool = False) -> tuple[Letters, Letters]:
    """What was typed, and the nearest right answer.

    >>> differences("Ecol", ["lycée", "école"])
    ([('E', True), ('col', False)], [('é', True), ('col', False), ('e', True)])
    """

    def compared(right: str) -> SequenceMatcher[str]:
        one, other = (
            [c if strict else c.lower() for c in t.replace("’", "'")] for t in (typed, right)
        )
        return SequenceMatcher(None, one, other, autojunk=False)

    nearest = max(accepted, key=lambda right: compared(right).ratio())
    blocks = compared(nearest).get_matching_blocks()

    def runs(text: str, side: int) -> Letters:
        same = {block[side] + n for block in blocks for n in range(block.size)}
        groups = groupby(enumerate(text), key=lambda letter: letter[0] not in same)
        return [("".join(letter for _, letter in run), differs) for differs, run in groups]

    return runs(typed, 0), runs(nearest, 1)
