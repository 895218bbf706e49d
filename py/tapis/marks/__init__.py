"""The teacher's mark book: a row is a pupil, a column any assignment, and a cell a mark."""
