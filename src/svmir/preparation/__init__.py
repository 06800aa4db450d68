"""Scales and folds for the methods that need more than a whitening."""
