"""The page's end of the line to the sandbox, and what a run comes to."""
