"""From no strategy to counting, in short scored exercises. `session` is the way in."""
