"""What a protocol passes over in the data that it is given."""

from collections.abc import Callable, Iterator

from harness.families.objects.geometry import SIDES, compared, on_both_sides
from harness.families.objects.rules import MapRules
from harness.overlap.scene import Scene
from harness.shapes import Shapes


def notices(scene: Scene, rules: MapRules) -> Iterator[str]:
    sides = dict(zip(SIDES, (scene.gt, scene.pred), strict=True))
    used, both = compared(scene, rules.geometry), on_both_sides(scene)

    def holders(has: Callable[[Shapes], bool]) -> str:
        return " and ".join(name for name, side in sides.items() if has(side))

    if used == "box" and (names := holders(lambda side: side.oriented and len(side) > 0)):
        cure = " dota and coco compare the oriented boxes." * ("outline" in both)
        yield (
            f"Where upright boxes are compared, the oriented boxes or polygons in {names} count as their "
            f"bounding boxes, with no angles.{cure}"
        )
    if used != "mask" and (names := holders(lambda side: side.masks is not None and not side.oriented)):
        cure = f" {'lvis' if scene.gt.federation else 'coco'}-segm compares the masks." * ("mask" in both)
        yield f"Box protocols take the masks or polygons in {names} as their bounding boxes.{cure}"
    for name, side in sides.items() if used == "mask" else ():
        if side.masks is not None and (count := sum(mask is None for mask in side.masks)):
            yield f"Boxes in {name} that have no mask, and are taken for one: {count:,}."
    if names := holders(lambda side: side.keypoints):
        yield f"The keypoints in {names} are passed over: no protocol scores them."
    if scene.gt.federation and not rules.federated:
        yield (
            "The ground truth is LVIS's, which labels only some classes in each image. Protocols other than "
            "lvis and lvis-segm pass over its lists, and take right predictions for false alarms."
        )
