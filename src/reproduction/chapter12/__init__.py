"""Chapter 12: advantages that it claims for SVMIR, and that Chapter 10 does not simulate."""
