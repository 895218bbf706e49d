"""The shoe of the day: twenty rounds that are the same for everyone, scored on decisions."""
