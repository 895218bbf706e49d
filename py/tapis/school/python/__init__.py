"""A teacher's Python assignments, and the checking of a class's work."""
