"""A config, checked and turned into benchmarks and the files that they name. Nothing here knows Snakemake."""
