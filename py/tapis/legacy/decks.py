"""Released names of `tapis.memory.decks` and `tapis.memory.lesson`."""
