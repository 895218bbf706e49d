"""The released reset of a browser's results. The site has `erasing` in its place."""

from tapis.legacy import kept

__getattr__ = kept("memory", "ERASED", "KEPT", "Results", "take_results", "restore_results")
