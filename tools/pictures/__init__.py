"""Remakes everything in images/. Run `python -m tools.pictures` from the checkout's root."""
