"""Decks in a page: their faces, sounds and links, and the editor."""
