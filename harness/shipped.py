"""Where the Snakefile, the built-in configs and the profiles are: in the wheel, or at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_IN_WHEEL = PACKAGE / "workflow/shipped-files"
HOME = _IN_WHEEL if _IN_WHEEL.is_dir() else PACKAGE.parent
SNAKEFILE = HOME / "Snakefile"
PROFILES = HOME / "profiles"


def built_in_configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted((HOME / "configs").glob("*.yaml"))}
