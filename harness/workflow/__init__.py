"""What the Snakefile runs: a config, the plan made from it, and the jobs."""
