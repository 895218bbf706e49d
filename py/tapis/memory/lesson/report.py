"""Released names, from before the mark book."""

from tapis.legacy import kept

__getattr__ = kept("decks", "NO_NAME", "ACTIVITIES", "HEADINGS", "CLASS", "Report", "cells")
