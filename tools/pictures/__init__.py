"""Remakes everything in images/. Run `python run.py tool pictures` from the checkout's root."""
