"""The stages of RefinedSVMIR."""
