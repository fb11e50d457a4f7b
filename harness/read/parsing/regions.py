"""Regions in which nothing was labelled, whatever its class."""

from dataclasses import replace

import numpy as np

from harness.arrays import Bools, count_by, order_by
from harness.read import limits
from harness.read.wording import counted
from harness.shapes import Shapes


def as_crowds(table: Shapes, is_region: Bools, noun: str, place: str) -> Shapes:
    """A crowd has one class, so each region becomes a crowd of every class that has objects."""
    regions, objects = np.flatnonzero(is_region), np.flatnonzero(~is_region)
    if not len(regions):
        return table
    classes = np.flatnonzero(count_by(table.codes[objects], 1))
    limits.refuse_past(limits.SHAPES, len(objects) + len(regions) * len(classes), "shapes", place)
    rows = np.concatenate([objects, np.repeat(regions, len(classes))])
    label = np.concatenate([table.codes[objects], np.tile(classes, len(regions))])
    order = order_by(table.image[rows])
    table, added = table.take(rows[order]), is_region[rows[order]]
    crowd = table.crowds | added
    notice = (
        f"took {counted(len(regions), noun)} as a crowd of each of {counted(len(classes), 'class')}; "
        "under coco, or with --set crowd=region, predictions inside one are no false alarms"
    )
    ignore = crowd if table.ignore is None else crowd | table.ignore
    return replace(table, label=label[order], crowd=crowd, ignore=ignore, notices=(*table.notices, notice))


def without(table: Shapes, unwanted: Bools, what: str) -> Shapes:
    """`what` follows the number of boxes in the notice."""
    if not unwanted.any():
        return table
    notice = f"left out {counted(int(unwanted.sum()), 'box')} {what}"
    return replace(table.take(np.flatnonzero(~unwanted)), notices=(*table.notices, notice))


def with_used_classes(table: Shapes) -> Shapes:
    used = np.flatnonzero(count_by(table.codes, 1))
    return replace(table, labels=[table.labels[at] for at in used], label=np.searchsorted(used, table.codes))
