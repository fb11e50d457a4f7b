"""Finds the families, in `harness/families/` and in other packages, and lists their presets by name."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from harness.errors import InputError
from harness.rules.family import Family, Preset

ENTRY_POINTS = "harness.families"
FOLDER = Path(__file__).parents[1] / "families"


@cache
def _folders() -> list[str]:
    return sorted(file.parent.name for file in FOLDER.glob("*/__init__.py"))


def _family_in(folder: str) -> Family:
    return import_module(f"harness.families.{folder}").FAMILY


@cache
def built_in_families() -> list[Family]:
    return sorted(map(_family_in, _folders()), key=lambda family: family.place)


@cache
def all_families() -> list[Family]:
    from importlib.metadata import entry_points  # Slow to import, so built-in names never come here.

    found = list(built_in_families())
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        origin = f"The family {entry.name} ({entry.value})"
        try:
            family = entry.load()
        except Exception as error:
            raise InputError(f"{origin} cannot be loaded: {error}. Mend or uninstall its package.") from error
        if not isinstance(family, Family):
            raise InputError(f"{origin} is not a harness.rules.family.Family.")
        for name in family.presets:
            if any(name in other.presets for other in found):
                raise InputError(f"{origin} has a preset {name}, and that name is taken.")
        found.append(family)
    return found


def family_of(preset: str) -> Family:
    """Importing every family takes longer than scoring a small dump, so the likeliest are tried first."""
    likeliest = sorted(_folders(), key=lambda folder: (not preset.startswith(folder), folder != "objects"))
    for families in (partial(map, _family_in, likeliest), all_families):
        for family in families():
            if preset in family.presets:
                return family
    raise KeyError(preset)


class _Presets(Mapping[str, Preset]):
    def __getitem__(self, name: str) -> Preset:
        return family_of(name).presets[name]

    def __iter__(self) -> Iterator[str]:
        return (name for family in all_families() for name in family.presets)

    def __len__(self) -> int:
        return sum(len(family.presets) for family in all_families())


PRESETS = _Presets()
