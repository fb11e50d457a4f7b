"""The mAP family: objects with classes, ranked by score."""

from harness.families.objects.rules import MapRules
from harness.rules.family import Family, Preset

COCO = MapRules(
    iou_to=0.95,
    iou_test="at-least",
    pixels="continuous",
    matching="best-free",
    difficult="absorb-one",
    crowd="region",
    limit=100,
    ties="image",
    ap="101-point",
    sizes=True,
)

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
    },
    place=10,
    usual=lambda scene: {"voc07": 10, "voc12": 20, "coco": 30},
    spellings={
        "mAP": ("ap", "meanap", "ap5095", "map5095", "ap05095", "map05095", "ap595", "map595"),
        "AP50": ("map50", "ap05", "map05", "ap050", "map050", "ap5", "map5"),
        "AP75": ("map75", "ap075", "map075"),
        **dict.fromkeys(("APs", "APm", "APl", "AR1", "AR10", "AR100", "ARs", "ARm", "ARl"), ()),
    },
)
