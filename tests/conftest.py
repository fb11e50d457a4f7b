import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from harness.cli import main
from harness.fetch.cache import cached_path, fetch
from harness.fetch.catalogue import catalogue

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Made absolute before any test changes directory.
for variable in ("HARNESS_MIRROR", "HARNESS_CACHE"):
    if os.environ.get(variable) and "://" not in os.environ[variable]:
        os.environ[variable] = str(Path(os.environ[variable]).absolute())
MIRROR = Path(os.environ["HARNESS_MIRROR"]) if os.environ.get("HARNESS_MIRROR") else None


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


def unavailable(reason):
    """Skips, except in CI, where everything that the tests need must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def public():
    """The path of a catalogue entry, from the cache or a mirror folder and never from the network."""

    def path(name):
        mirrored = MIRROR and (MIRROR / catalogue()[name].mirror_folder).is_dir()
        if not (mirrored or cached_path(name).exists()):
            unavailable(f"{name} is not cached, and HARNESS_MIRROR names no folder that has it")
        return fetch(name)

    return path


@pytest.fixture(scope="session")
def public_file():
    """The path of a file in the mirror folder, for public data that has no URL and so no catalogue entry."""

    def path(relative):
        if not (MIRROR and (MIRROR / relative).exists()):
            unavailable(f"HARNESS_MIRROR names no folder that has {relative}")
        return MIRROR / relative

    return path
