"""The pages: the only code that touches the browser."""
