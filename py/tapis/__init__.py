"""Tapis Vert: Memory and Blackjack, in Python, in the browser."""
