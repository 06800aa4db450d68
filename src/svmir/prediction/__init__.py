"""Prediction from a reduction: encoded columns, a reducer, and a smooth link."""
