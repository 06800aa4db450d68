"""results/report.html and results/report.pdf: the page and the article that a reviewer reads."""
