"""Released names that the site itself no longer uses. They stay importable from where they were:

    __getattr__ = kept("memory", "read_shelf")

serves `read_shelf` from `tapis.legacy.memory`, which is loaded only if someone asks for that name.
"""

from collections.abc import Callable


def kept(part: str, *names: str) -> Callable[[str], object]:
    def find(name: str) -> object:
        if name not in names:
            raise AttributeError(name)
        from tapis.legacy import blackjack, decks, memory

        return getattr({"blackjack": blackjack, "decks": decks, "memory": memory}[part], name)

    return find
