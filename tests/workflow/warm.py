"""What every run would import and look up, done once in the process that `running` forks from."""

from importlib import import_module

from snakemake import cli

MODULES = (
    "harness.cli.progress harness.cli.run harness.workflow.hooks harness.workflow.plan pytest running "
    "smart_open snakemake.executors.local snakemake.persistence.file"
)
for name in MODULES.split():
    import_module(name)
cli.get_argument_parser()  # Finds the plugins.
