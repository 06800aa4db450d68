"""Section 9.4 put to work: nonlinear predictors, and the vowel data of Chapter 12."""
