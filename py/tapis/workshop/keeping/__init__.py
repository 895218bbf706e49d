"""A pupil's work: its save, and the files and links that carry it."""
