"""New work: every linear method on the five models, on other designs, and on real data."""
