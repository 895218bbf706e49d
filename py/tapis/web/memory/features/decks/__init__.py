"""Decks in the page: their cards, their links, and the editor."""
