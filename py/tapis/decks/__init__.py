"""Decks of one's own: word lists, links, deck files and the library. Plain Python."""
