"""A YAML file, checked and turned into benchmarks."""
