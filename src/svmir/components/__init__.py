"""Principal components, kernel and functional, and how well they predict."""
