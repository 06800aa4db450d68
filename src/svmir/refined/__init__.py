"""RefinedSVMIR and its stages."""
