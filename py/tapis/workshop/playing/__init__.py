"""A pupil's code on screen: the tables that play it, and « Pas à pas »."""
