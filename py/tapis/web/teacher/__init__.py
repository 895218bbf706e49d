"""The teacher's desk in the page."""
