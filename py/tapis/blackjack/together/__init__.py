"""Classic Blackjack for two to four, on one device."""
