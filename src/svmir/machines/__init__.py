"""SVMIR: directions from hyperplanes that separate slices of the response."""
