# Snakemake reads this by itself, as it lies beside the Snakefile.
cores: all
scheduler: greedy
# Each step runs in a worker process that keeps the numeric stack loaded, so a thread can wait for it.
force-use-threads: true
# An input with a new date and the old bytes reruns nothing.
max-checksum-file-size: 1GB
rerun-incomplete: true
# Snakemake's lock outlives a killed run. The workflow takes one that does not.
nolock: true
