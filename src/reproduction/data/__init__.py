"""Fetch the third-party data sets by checksum, and read them into tidy tables."""
