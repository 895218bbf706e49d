"""Released names of `tapis.blackjack`."""
