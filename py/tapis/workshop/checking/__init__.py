"""The judging of a pupil's code: each step's checks, and the challenges' scores."""
