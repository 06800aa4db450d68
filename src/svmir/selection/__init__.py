"""How many directions there are."""
