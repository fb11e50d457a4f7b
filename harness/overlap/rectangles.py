"""Shapes as rotated rectangles: each one's angle, and the rectangle turned upright about its centre."""

import numpy as np

from harness.arrays import Floats
from harness.overlap.outlines import Outlines
from harness.overlap.pairs import near_pairs
from harness.overlap.regions import Regions
from harness.overlap.scene import Scene
from harness.overlap.shares import Shares

QUARTER_TURN = np.pi / 2
# Turning a rectangle and turning it back should give the whole pixels that its file stated.
DECIMALS = 7


def angles(scene: Scene) -> list[Floats]:
    return [angle for angle, _ in _sides(scene)]


def upright_shares(scene: Scene) -> Shares:
    def measured() -> Shares:
        gt, pred = (bounds for _, bounds in _sides(scene))
        pairs = near_pairs(scene.gt.image, gt, scene.pred.image, pred)
        return Shares.between(Regions.of_bounds(gt), Regions.of_bounds(pred), *pairs)

    return scene.kept("upright shares", measured)


def _sides(scene: Scene) -> list[tuple[Floats, Floats]]:
    stated = scene.gt.angle, scene.pred.angle
    return scene.kept("rectangles", lambda: list(map(_unrotated, scene.outlines, stated)))


def _unrotated(outlines: Outlines, angle: Floats | None) -> tuple[Floats, Floats]:
    """Where no angle is stated, that of the smallest enclosing rectangle, within an eighth of a turn of 0."""
    if angle is None:
        corners = outlines.rectangle_corners(np.arange(len(outlines.written)))
        across, down = (corners[1] - corners[0]).T
        angle = (np.arctan2(down, across) + QUARTER_TURN / 2) % QUARTER_TURN - QUARTER_TURN / 2
    else:
        corners = outlines.corners[:3].swapaxes(1, 2)
    x, y = corners[:, :, 0], corners[:, :, 1]
    cos, sin = np.cos(angle), np.sin(angle)
    size = np.ptp([x * cos + y * sin, y * cos - x * sin], axis=1)
    centre = (corners[0] + corners[2]).T / 2
    return angle, np.round(np.vstack([centre - size / 2, centre + size / 2]), DECIMALS)
