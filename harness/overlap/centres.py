"""Character centres, placed evenly along each word, and the predictions that hold them."""

from dataclasses import dataclass

import numpy as np

from harness.arrays import Bools, Floats, Ints, blocks, offsets, owners, ratio, spans
from harness.overlap.outlines import Outlines
from harness.overlap.regions import Regions


@dataclass(frozen=True, eq=False)
class Centres:
    """Ground-truth row i has `count[i]` centres, in reading order, after those of the rows before it."""

    x: Floats
    y: Floats
    count: Ints

    def held_by(self, regions: Regions, gt: Ints, pred: Ints, *, strictly: bool = False) -> tuple[Ints, Ints]:
        """Each holding as (position in `gt` and `pred`, centre), in that order."""
        start = offsets(self.count)
        pairs, centres = [], []
        for block in blocks(self.count[gt], 1 << 18):
            counts = self.count[gt[block]]
            pair, centre = block.start + owners(counts), spans(start[gt[block]], counts)
            held = regions.hold(pred[pair], self.x[centre], self.y[centre], strictly=strictly)
            pairs.append(pair[held])
            centres.append(centre[held])
        return np.concatenate(pairs), np.concatenate(centres)


def along_quads(outlines: Outlines, count: Ints, vertical: Bools) -> Centres:
    one, two, three, four = np.where(vertical, outlines.corners[[3, 0, 1, 2]], outlines.corners)
    begin = (one + four) / 2
    step = ratio((two + three) / 2 - begin, count)
    place = spans(np.zeros_like(count), count)
    x, y = np.repeat(begin + step / 2, count, axis=1) + np.repeat(step, count, axis=1) * place
    return Centres(x, y, count)


def along_polygons(outlines: Outlines, count: Ints) -> Centres:
    """Between the top chain (the first half of the vertices) and the bottom chain (the rest, reversed)."""
    written = outlines.written
    count = np.where(written.count >= 4, count, 0)
    row, place = owners(count), spans(np.zeros_like(count), count)
    first, sides, steps = written.first[row], written.count[row], count[row]
    segments = sides // 2 - 1
    xy = written.edges[:2]

    def on_chain(origin: Ints, direction: int, last: Ints, position: Ints) -> Floats:
        segment, step = np.divmod(position, steps)
        at_end = segment == segments
        vertex = np.where(at_end, last, origin + direction * segment)
        start, end = xy[:, vertex], xy[:, np.where(at_end, vertex, vertex + direction)]
        return np.where(step == 0, start, np.trunc(start + (end - start) / steps * step))

    top = [on_chain(first, 1, first + segments, (place + side) * segments) for side in (0, 1)]
    bottom = [
        on_chain(first + sides - 1, -1, first + segments + 1, (place + side) * segments) for side in (0, 1)
    ]
    x, y = (top[0] + top[1] + bottom[0] + bottom[1]) / 4
    return Centres(x, y, count)
