"""The players of this device, and the file that carries everything to another. Plain Python."""
