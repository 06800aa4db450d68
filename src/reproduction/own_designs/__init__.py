"""Simulation designs that users add in the config."""
