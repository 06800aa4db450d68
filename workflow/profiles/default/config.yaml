# Snakemake finds this through the `profiles` link beside the Snakefile.
cores: all
scheduler: greedy
# The records in results/records decide what is current, and are turned into dates before each run.
rerun-triggers: mtime
max-checksum-file-size: 0
rerun-incomplete: true
# Snakemake's lock outlives a killed run. The workflow takes one that does not.
nolock: true
