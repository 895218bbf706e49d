"""What loads at first use."""
