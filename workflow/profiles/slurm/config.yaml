# snakemake --profile workflow/profiles/slurm
# The folder must be shared with the nodes. Needs that grow with a setting are in the rules.
executor: slurm
jobs: 100
latency-wait: 60
default-resources:
  mem_mb: 1000
  runtime: 20
#   slurm_account: your-account
#   slurm_partition: your-partition
set-resources:
  chapter5_components: { mem_mb: 2000 }
  design_simulate: { mem_mb: 2000, runtime: 60 }
  design_show: { mem_mb: 2000 }
  own_database_components: { mem_mb: 4000, runtime: 240 }
  own_database_summary: { mem_mb: 2000 }
