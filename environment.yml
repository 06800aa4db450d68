# The conda route to the versions in the lock file:
#   micromamba create -f environment.yml && micromamba run -n svmir snakemake
name: svmir
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - -r requirements/workflow.lock
