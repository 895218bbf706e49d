"""A table of cards to turn over, for Memory and the lessons."""
