"""lesson.html: the lesson for a pupil, and the results for the teacher."""
