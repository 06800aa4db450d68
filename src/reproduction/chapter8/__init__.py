"""Chapter 8: the three illustrations of separating hyperplanes, from real fits."""
