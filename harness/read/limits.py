"""How much is read before refusing. Each limit is far above real use; docs/formats.md lists them."""

from harness.errors import InputError

BYTES = 2 * 2**30
UNPACKING_RATIO = 300
FILES = 2_000_000
SHAPES = 20_000_000
SHAPES_PER_IMAGE = 200_000
VERTICES = 10_000
TEXT_LENGTH = 10_000
PAGE_LENGTH = 1_000_000
LINE_LENGTH = 1_000_000
RECORD_BYTES = 64 * 2**20
"""One image's XML or JSON."""
MAGNITUDE = 1e9


def refuse_past(limit: int, found: int, what: str, place: str) -> None:
    if found > limit:
        raise InputError(
            f"{place}: {found:,} {what} is past the limit of {limit:,}. "
            "Check that this is the right input, or score it in parts."
        )


def refuse_bomb(unpacked: int, packed: int, place: str) -> None:
    """No real archive is both large and almost all repetition."""
    refuse_past(max(RECORD_BYTES, UNPACKING_RATIO * packed), unpacked, "unpacked bytes", place)
