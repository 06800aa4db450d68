"""Parts that every method shares."""
