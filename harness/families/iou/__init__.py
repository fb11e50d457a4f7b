"""The IoU family: ICDAR 2015's one-to-one pairs, and the protocols that reweigh them."""

from harness.families.iou.rules import IouRules
from harness.rules.family import Family, Preset

FAMILY = Family(
    presets={
        "iou": Preset(IouRules(), "ICDAR 2015 localisation: one-to-one pairs above IoU 0.5"),
        "siou": Preset(IouRules(credit="iou"), "iou, each pair earning its IoU"),
        "tiou": Preset(IouRules(credit="tightness"), "Tightness-aware IoU (Liu et al., 2019)"),
        "iou-crw": Preset(IouRules(text="marks"), "ICDAR 2015 end to end: iou, and the word read correctly"),
        "word-spotting": Preset(
            IouRules(text="word-spotting"), "ICDAR 2015 word spotting: dictionary words only"
        ),
        "iou-ned": Preset(IouRules(text="ned"), "iou, each pair earning 1 less its normalised edit distance"),
    },
    place=20,
    usual=lambda scene: {"iou": 10, "iou-crw": 40},
)
