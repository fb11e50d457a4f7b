"""One module for each rule of the Snakefile. Each imports only what its own job needs."""
