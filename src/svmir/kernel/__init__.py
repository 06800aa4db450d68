"""Kernel principal components, and how well they predict a response."""
