"""The studies of Artemiou (2010) and of Jones and Artemiou (2020), as steps of a workflow."""
