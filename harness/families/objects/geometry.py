"""What a protocol compares on given data, and what it therefore passes over."""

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


def passed_over(scene: Scene, geometry: Compared) -> list[str]:
    sides, used = dict(zip(SIDES, (scene.gt, scene.pred), strict=True)), compared(scene, geometry)
    both, notices = on_both_sides(scene), []
    if used == "box" and (names := [name for name, side in sides.items() if side.oriented]):
        cure = " dota and coco compare the oriented boxes." if "outline" in both else ""
        held = f"the oriented boxes or polygons in {' and '.join(names)}"
        notices.append(
            f"Where upright boxes are compared, {held} count as their bounding boxes, with no angles.{cure}"
        )
    names = [name for name, side in sides.items() if side.masks is not None and not side.oriented]
    if used != "mask" and names:
        cure = (
            f" {'lvis' if scene.gt.federation else 'coco'}-segm compares the masks." if "mask" in both else ""
        )
        notices.append(
            f"Box protocols take the masks or polygons in {' and '.join(names)} as their bounding boxes.{cure}"
        )
    for name, side in sides.items() if used == "mask" else ():
        if side.masks is not None and (count := sum(mask is None for mask in side.masks)):
            notices.append(f"Boxes in {name} that have no mask, and are taken for one: {count:,}.")
    if names := [name for name, side in sides.items() if side.keypoints]:
        notices.append(f"The keypoints in {' and '.join(names)} are passed over: no protocol scores them.")
    return notices


def truth_masks(scene: Scene) -> bytes:
    from harness.overlap.masks import rasters

    column = rasters(scene)[0].masks
    assert column is not None
    return b"\0".join(rle["counts"] for rle in column)
