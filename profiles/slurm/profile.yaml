# harness run CONFIG --profile slurm; see docs/cluster.md.
executor: slurm
jobs: 64
# A job that the cluster kills is submitted again, with more memory and time.
retries: 2
default-resources:
  mem_mb: 4000 * attempt
  runtime: 60 * attempt
latency-wait: 30
# squeue works without Slurm's accounting database. Most jobs take seconds, so ask early.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 5
