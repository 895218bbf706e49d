"""What the workshop always has on screen."""
