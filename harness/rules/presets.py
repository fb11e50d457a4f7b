"""The named protocols. Each reproduces one public scorer; docs/protocols.md gives them rule by rule."""

from dataclasses import replace
from typing import NamedTuple

from harness.rules.families import (
    ClevalRules,
    DetEvalRules,
    IouRules,
    MapRules,
    PopEvalRules,
    RecognitionRules,
    Rules,
    TedEvalRules,
    TotalTextRules,
)


class Preset(NamedTuple):
    rules: Rules
    about: str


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
CLEVAL_2020 = ClevalRules(shape_ratio="2020", vertical="2020", polygon_ratio="none")
CLEVAL_2023 = ClevalRules(
    threshold=0.3,
    ignoring="at-least",
    shares="single",
    shape_ratio="w/h",
    vertical="w/h<0.5",
    polygon_ratio="none",
    case="keep",
    floor="sum",
    word_order="set",
    tie_drops="prediction",
)
ICDAR_2013 = DetEvalRules(isolated=False, needs_two=False, round_sums=False, single_is_whole=False)

PRESETS = {
    "voc07": Preset(MapRules(ap="11-point"), "VOC2007 mAP at 11 recall points, as voc_eval.py"),
    "voc12": Preset(MapRules(), "VOC2010-2012 mAP over all points, as voc_eval.py"),
    "voc07-devkit": Preset(MapRules(ap="11-point-devkit", iou_test="at-least"), "voc07 as the MATLAB kit"),
    "voc12-devkit": Preset(MapRules(iou_test="at-least"), "voc12 as the MATLAB kit, Cartucho and Padilla"),
    "coco": Preset(COCO, "COCO's twelve box figures, as pycocotools"),
    "iou": Preset(IouRules(), "ICDAR 2015 localisation: one-to-one pairs above IoU 0.5"),
    "siou": Preset(IouRules(credit="iou"), "iou, each pair earning its IoU"),
    "tiou": Preset(IouRules(credit="tightness"), "Tightness-aware IoU (Liu et al., 2019)"),
    "iou-crw": Preset(IouRules(text="marks"), "ICDAR 2015 end to end: iou, and the word read correctly"),
    "word-spotting": Preset(
        IouRules(text="word-spotting"), "ICDAR 2015 word spotting: dictionary words only"
    ),
    "iou-ned": Preset(IouRules(text="ned"), "iou, each pair earning 1 less its normalised edit distance"),
    "deteval": Preset(DetEvalRules(), "ICDAR 2013's DetEval script, with splits and merges"),
    "icdar13": Preset(ICDAR_2013, "ICDAR 2013's own script, with splits and merges"),
    "deteval-totaltext": Preset(TotalTextRules(), "Total-Text's DetEval, on polygons"),
    "tedeval": Preset(TedEvalRules(), "TedEval (Lee et al., 2019): character centres, quadrilaterals only"),
    "cleval": Preset(ClevalRules(), "CLEval (Baek et al., 2020) detection, the code of November 2020"),
    "cleval-2020": Preset(CLEVAL_2020, "CLEval detection as released with the paper, June 2020"),
    "cleval-2023": Preset(CLEVAL_2023, "CLEval detection as the cleval 0.1.1 package"),
    "cleval-e2e": Preset(ClevalRules(end_to_end=True), "cleval, end to end"),
    "cleval-2020-e2e": Preset(replace(CLEVAL_2020, end_to_end=True), "cleval-2020, end to end"),
    "cleval-2023-e2e": Preset(replace(CLEVAL_2023, end_to_end=True), "cleval-2023, end to end"),
    "popeval": Preset(PopEvalRules(), "PopEval (Lee et al., 2019): characters cancelled, end to end"),
    "crw": Preset(RecognitionRules(), "Cropped words read exactly"),
    "ned": Preset(RecognitionRules(text="ned"), "Cropped words: 1 less the mean normalised edit distance"),
}

# What is scored when the user names no protocol, less those that do not apply to the data.
USUAL = {
    "objects": ("voc07", "voc12", "coco"),
    "text": ("iou", "deteval", "cleval", "iou-crw", "cleval-e2e"),
    "words": ("crw", "ned"),
}
