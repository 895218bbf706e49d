"""Migrates the decks of earlier libraries. A page loads it only when it meets one."""
