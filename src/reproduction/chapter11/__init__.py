"""Chapter 11: the computer hardware and E. coli data."""
