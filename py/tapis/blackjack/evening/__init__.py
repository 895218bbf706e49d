"""What an evening of flat bets costs, and how far luck can move it."""
