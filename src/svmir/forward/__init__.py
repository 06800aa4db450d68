"""Methods that regress the response on the directions: OPG, MAVE, SAE and KDR."""
