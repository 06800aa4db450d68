"""Parts of the methods that work through features of X or through a kernel."""
