# snakemake --profile workflow/profiles/slurm
# The folder must be shared with the nodes. A rule that needs more than the defaults says so.
executor: slurm
jobs: 100
latency-wait: 60
default-resources:
  mem_mb: 1000
  runtime: 20
#   slurm_account: your-account
#   slurm_partition: your-partition
