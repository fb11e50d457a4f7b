"""What a protocol compares on given data: upright boxes, outlines or masks."""

from harness.overlap.objects import Compared
from harness.overlap.scene import Scene

SIDES = ("the ground truth", "the predictions")


def on_both_sides(scene: Scene) -> list[Compared]:
    """Beyond upright boxes. A dump that has no rows lacks nothing."""
    gt, pred = scene.gt, scene.pred
    found: list[Compared] = ["outline"] if gt.oriented and (pred.oriented or not len(pred)) else []
    return [*found, "mask"] if gt.masks is not None and (pred.masks is not None or not len(pred)) else found


def compared(scene: Scene, geometry: Compared) -> Compared:
    return "box" if geometry == "outline" and not (scene.gt.oriented and scene.pred.oriented) else geometry


def obstacle(scene: Scene, geometry: Compared) -> str | None:
    for name, side in zip(SIDES, (scene.gt, scene.pred), strict=True):
        if geometry == "mask" and side.masks is None and len(side):
            return f"it compares masks, and there are none in {name}"
    return None


def concession(scene: Scene, geometry: Compared) -> str | None:
    if geometry == "outline" and scene.gt.oriented and "outline" not in on_both_sides(scene):
        return (
            "its upright boxes cannot be ranked beside oriented ones, which must fit the angles too. "
            "voc07 and coco:geometry=box compare all as upright"
        )
    return None


def truth_masks(scene: Scene) -> bytes:
    from harness.overlap.masks import rasters

    column = rasters(scene)[0].masks
    assert column is not None
    return b"\0".join(rle["counts"] for rle in column)
