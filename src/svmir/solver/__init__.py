"""The linear support vector machine with exact hinge loss and a free intercept."""
