"""The estimators, one method a file: its array function, then its transformer."""
