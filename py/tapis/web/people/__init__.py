"""What any page may show of the device's players: who is there, and the backup."""
