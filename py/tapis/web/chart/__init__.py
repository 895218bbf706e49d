"""The strategy chart, for Blackjack and the training."""
