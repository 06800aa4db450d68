"""What the notebooks call, and the step that runs them."""
