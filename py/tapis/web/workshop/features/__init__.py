"""What the workshop loads at first use."""
