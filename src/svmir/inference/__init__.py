"""Standard errors and intervals: from section 9.3, and by the bootstrap."""
