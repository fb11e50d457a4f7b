"""What the Snakefile runs: the plan made from a config, and the jobs."""
