# snakemake --profile workflow/profiles/slurm
# Each rule declares its threads, memory and run time. The folder must be shared with the nodes.
executor: slurm
jobs: 100
latency-wait: 60
# default-resources:
#   slurm_account: your-account
#   slurm_partition: your-partition
