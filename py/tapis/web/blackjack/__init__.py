"""The Blackjack page."""
