# R, and what the peers' packages need to build. docs/speed.md lists the packages themselves.
name: svmir-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - r-base=4.3
  - r-energy
  - r-glmnet
  - r-jsonlite
  - r-mass
  - r-mda
  - r-rcpp
  - r-rcpparmadillo
  - c-compiler
  - cxx-compiler
  - fortran-compiler
  - make
