"""The frame in which a pupil's code runs, for the workshop and the teacher's desk."""
