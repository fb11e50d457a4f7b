"""Recognition alone, on cropped words."""

from harness.families.recognition.rules import RecognitionRules
from harness.rules.family import Family, Preset
from harness.shapes import Shapes


def _holds_pages(gt: Shapes) -> bool:
    return gt.kind == "words" and any("\n" in text for text in gt.labels)


FAMILY = Family(
    presets={
        "crw": Preset(RecognitionRules(), "Cropped words read exactly"),
        "crw-36": Preset(
            RecognitionRules(charset="36", case="fold"),
            "Word accuracy as recognition papers give it: letters and digits, without case",
        ),
        "ned": Preset(
            RecognitionRules(text="ned"), "Cropped words: 1 less the mean normalised edit distance"
        ),
    },
    place=80,
    usual=lambda scene: {} if _holds_pages(scene.gt) else {"crw": 10, "ned": 20},
    spellings={"crw": ("accuracy", "acc", "wordaccuracy"), "ned": ("1ned",)},
)
