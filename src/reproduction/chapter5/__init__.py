"""Chapter 5: how well kernel principal components predict a response, over many data sets."""
