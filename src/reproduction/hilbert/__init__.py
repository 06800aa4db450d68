"""The Brownian-motion study of Jones and Artemiou (2020), Section 3."""
