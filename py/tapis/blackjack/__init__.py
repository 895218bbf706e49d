"""Blackjack: the original game, the casino game and their exact odds. Start with `classic`."""
