"""results/report.html: the page that a reviewer opens."""
