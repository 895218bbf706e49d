"""« Qui joue ? »: the players of this device, and each one's home."""
