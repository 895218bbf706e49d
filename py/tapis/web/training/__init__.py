"""The Blackjack training page."""
