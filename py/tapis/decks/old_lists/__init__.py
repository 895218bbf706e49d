"""Reads the lists that earlier releases stored as those did, so that a deck keeps its pairs."""
