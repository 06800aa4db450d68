"""Chapter 10: simulations that compare SVMIR with SIR, SAVE and DR."""
