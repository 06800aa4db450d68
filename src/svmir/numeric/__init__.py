"""Array types, errors and numerical helpers, which know nothing of dimension reduction."""
