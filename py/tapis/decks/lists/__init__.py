"""Word lists as people save or type them: reading one, and writing one back."""
