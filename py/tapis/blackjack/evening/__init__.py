"""What an evening costs or earns, with flat bets or by the count, and how far luck can move it."""
