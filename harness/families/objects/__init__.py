"""The mAP family: objects with classes, ranked by score."""

from dataclasses import replace

from harness.families.objects.geometry import on_both_sides
from harness.families.objects.rules import MapRules
from harness.overlap.scene import Scene
from harness.rules.family import Family, Preset

TEN_THRESHOLDS = MapRules(
    iou_to=0.95, iou_test="at-least", pixels="continuous", matching="best-free", ties="image"
)
COCO = replace(
    TEN_THRESHOLDS,
    equal_ious="last",
    difficult="absorb-one",
    crowd="region",
    limit=100,
    ap="101-point",
    sizes=True,
    geometry="outline",
)
LVIS = replace(
    COCO,
    crowd="count",
    limit=None,
    image_limit=300,
    unchecked="ignore",
    not_exhaustive="ignore",
    no_area="drop",
    summary="lvis",
)
# Its converters leave crowds and difficult objects out of the labels, and its loader drops repeats.
ULTRALYTICS = replace(
    TEN_THRESHOLDS, difficult="drop", crowd="drop", repeats="drop", ap="trapezoid", summary="ultralytics"
)


def usual(scene: Scene) -> dict[str, int]:
    both = on_both_sides(scene)
    if scene.gt.federation:
        return {"lvis": 1} | ({"lvis-segm": 2} if "mask" in both else {})
    if "outline" in both:
        return {"dota": 5, "coco": 30}
    names = {"voc07": 10, "voc12": 20, "coco": 30} | ({"coco-segm": 40} if "mask" in both else {})
    formats = {(side.reading or {}).get("format") for side in (scene.gt, scene.pred)}
    return names | ({"ultralytics": 50} if formats & {"yolo", "ultralytics"} else {})


FAMILY = Family(
    presets={
        "voc07": Preset(MapRules(ap="11-point"), "VOC2007 mAP at 11 recall points, as voc_eval.py"),
        "voc12": Preset(MapRules(), "VOC2010-2012 mAP over all points, as voc_eval.py"),
        "voc07-devkit": Preset(
            MapRules(ap="11-point-devkit", iou_test="at-least"), "voc07 as the MATLAB kit"
        ),
        "voc12-devkit": Preset(
            MapRules(iou_test="at-least"), "voc12 as the MATLAB kit, Cartucho and Padilla"
        ),
        "coco": Preset(COCO, "COCO's twelve box figures, as pycocotools"),
        "coco-segm": Preset(replace(COCO, geometry="mask"), "COCO's twelve mask figures, as pycocotools"),
        "lvis": Preset(LVIS, "LVIS box AP, as the LVIS API"),
        "lvis-segm": Preset(replace(LVIS, geometry="mask"), "LVIS mask AP, as the LVIS API"),
        "dota": Preset(
            MapRules(ap="11-point", pixels="continuous", geometry="outline"),
            "mAP of oriented boxes, as task 1 of the DOTA kit",
            lambda scene: scene.gt.oriented,
        ),
        "ultralytics": Preset(ULTRALYTICS, "Box mAP as Ultralytics prints it from 8.4.176 on"),
        "ultralytics-8.3": Preset(
            replace(ULTRALYTICS, matching="best", equal_ious="last", curve_end="slope"),
            "Box mAP as Ultralytics printed it in 8.3 and up to 8.4.36",
        ),
    },
    place=10,
    usual=usual,
    spellings={
        "mAP": ("ap", "meanap", "ap5095", "map5095", "ap05095", "map05095", "ap595", "map595"),
        "AP50": ("map50", "ap05", "map05", "ap050", "map050", "ap5", "map5"),
        "AP75": ("map75", "ap075", "map075"),
        **dict.fromkeys(("APs", "APm", "APl", "AR1", "AR10", "AR100", "ARs", "ARm", "ARl"), ()),
        **dict.fromkeys(("APr", "APc", "APf", "AR300"), ()),
    },
)
