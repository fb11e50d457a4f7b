"""Recognition alone, on cropped words."""

from harness.families.recognition.rules import RecognitionRules
from harness.rules.family import Family, Preset

FAMILY = Family(
    presets={
        "crw": Preset(RecognitionRules(), "Cropped words read exactly"),
        "ned": Preset(
            RecognitionRules(text="ned"), "Cropped words: 1 less the mean normalised edit distance"
        ),
    },
    place=80,
    usual=lambda scene: {"crw": 10, "ned": 20},
    spellings={"crw": ("accuracy", "acc", "wordaccuracy"), "ned": ("1ned",)},
)
