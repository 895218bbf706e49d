"""Blackjack, without a browser: cards, rules and odds."""
