"""Methods built on moments of the predictors given the response, and on contours."""
