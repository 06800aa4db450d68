# snakemake --profile workflow/profiles/slurm
# The folder must be shared with the nodes. The rules state their memory and run time.
executor: slurm
jobs: 100
latency-wait: 60
# default-resources:
#   slurm_account: your-account
#   slurm_partition: your-partition
