"""What the papers claim in words, each with a computed measure and a verdict."""
