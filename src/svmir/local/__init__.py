"""Forward regression by local-linear fits: what OPG, MAVE and SAE share."""
