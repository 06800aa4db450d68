"""Estimates of the predictors' covariance, and the maps that whiten them."""
