"""Memory, without a browser: rules, opponents, review and decks."""
