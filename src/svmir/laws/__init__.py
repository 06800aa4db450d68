"""How likely a leading principal component is to correlate with y more than a later one."""
