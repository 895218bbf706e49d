"""The workshop: the steps, their checks and the pupil's work, in plain Python."""
