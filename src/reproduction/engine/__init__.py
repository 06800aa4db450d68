"""Runs a step, records what made its results, and tells when they are out of date."""
