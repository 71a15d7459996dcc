# Every rule states its own threads, memory and time. A site adds what is its own:
#   halfpoint run --slurm --default-resources slurm_account=NAME slurm_partition=NAME
executor: slurm
jobs: 50
latency-wait: 60  # a shared file system may be slow to show a finished job's files
retries: 1  # a second attempt asks for twice the memory and time
keep-going: true
