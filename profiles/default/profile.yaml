# Snakemake applies these to every run of the Snakefile. Options on the command line win.
cores: all
scheduler: greedy
keep-going: true
rerun-incomplete: true
# The workflow takes a lock of its own, which ends with the process, so a killed run needs no --unlock.
nolock: true
