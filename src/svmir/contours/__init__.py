"""What simple and general contour regression share, and the search through tubes."""
