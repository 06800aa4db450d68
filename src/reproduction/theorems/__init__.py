"""The theorems of both papers, checked on simulated data."""
