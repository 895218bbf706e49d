"""A lesson on a whole deck, and the results that pupils send back."""
