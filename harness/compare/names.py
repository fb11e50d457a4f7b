"""Names for dumps that were given only as paths. Tables and pages get mailed, and folders name people."""

from pathlib import Path


def is_elsewhere(path: str) -> bool:
    """Whether it names folders outside the working one."""
    return Path(path).is_absolute() or ".." in Path(path).parts


def short_names(paths: list[str]) -> list[str]:
    """A dump from elsewhere keeps only as much of its path's end as tells it from the others."""
    names = []
    for name in paths:
        parts = Path(name).parts[Path(name).is_absolute() :] if is_elsewhere(name) else ()
        others = [f"/{Path(other).as_posix()}" for other in paths if other != name]
        ends = ("/".join(parts[first:]) for first in reversed(range(len(parts))))
        names.append(
            next((end for end in ends if not any(each.endswith(f"/{end}") for each in others)), name)
        )
    return names
