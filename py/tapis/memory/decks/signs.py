"""The released name of `unusual_separators`."""

from tapis.memory.decks.unusual_separators import LONGEST_SIGN, repeated_signs  # noqa: F401
