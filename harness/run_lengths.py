"""COCO's compressed run lengths, read for many masks at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Bools, Ints, blocks, offsets, run_starts

BLOCK = 1 << 17
# A character holds five bits, from "0" up, and the sixth says that the number goes on.
ZERO, GOES_ON, MOST_CHARACTERS = 48, 32, 7


def unpacked(strings: Sequence[bytes]) -> tuple[Ints, Ints]:
    """The runs of all masks, joined, and where each mask's start. Takes the strings to be `sound`."""
    return _runs(_characters(strings), _lengths(strings))


def sound(strings: Sequence[bytes], pixels: Ints) -> Bools:
    """Whether each string is well formed and covers its number of pixels. pycocotools hangs on others."""
    lengths, good = _lengths(strings), np.zeros(len(strings), bool)
    for block in blocks(lengths, BLOCK) if len(strings) else ():
        if (
            found := _all_sound(strings[block], lengths[block], pixels[block])
        ) or block.stop - block.start == 1:
            good[block] = found
        else:
            for row in range(block.start, block.stop):
                good[row] = _all_sound([strings[row]], lengths[row : row + 1], pixels[row : row + 1])
    return good


def _all_sound(strings: Sequence[bytes], lengths: Ints, pixels: Ints) -> bool:
    characters = _characters(strings)
    if not lengths.all() or characters.max() >= 2 * GOES_ON:
        return False
    goes_on = characters >= GOES_ON
    if goes_on[np.cumsum(lengths) - 1].any() or b"\1" * MOST_CHARACTERS in goes_on.tobytes():
        return False
    runs, start = _runs(characters, lengths)
    return bool(runs.min() >= 0 and (np.add.reduceat(runs, start[:-1]) == pixels).all())


def _lengths(strings: Sequence[bytes]) -> Ints:
    return np.fromiter(map(len, strings), np.int64, len(strings))


def _characters(strings: Sequence[bytes]) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(strings), np.uint8) - np.uint8(ZERO)


def _runs(characters: NDArray[np.uint8], lengths: Ints) -> tuple[Ints, Ints]:
    last = characters < GOES_ON
    # A number's last character holds its highest bits, and its sign.
    values = ((characters[last].view(np.int8) ^ 16) - 16).astype(np.int64)
    earlier = np.flatnonzero(~last)
    start = offsets(lengths)
    start -= earlier.searchsorted(start)
    number = earlier - np.arange(len(earlier))
    first = np.flatnonzero(run_starts(number))
    if len(first):
        width = np.diff(first, append=len(number))
        low = (characters[earlier] & 31).astype(np.int64) << 5 * (
            np.arange(len(number)) - first.repeat(width)
        )
        values[number[first]] = (values[number[first]] << 5 * width) + np.add.reduceat(low, first)

    # From the fourth on, a number is the step from the run two places back: two running sums that restart.
    fresh = start[:-1, None] + np.arange(3)
    fresh = fresh[fresh < start[1:, None]]
    for parity in (0, 1):
        steps, restarts = values[parity::2], fresh[fresh % 2 == parity] // 2
        if len(restarts):
            steps[restarts[1:]] -= np.add.reduceat(steps, restarts)[:-1]
            np.cumsum(steps, out=steps)
    return values, start
