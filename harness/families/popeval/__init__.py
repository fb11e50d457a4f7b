"""PopEval, which cancels the characters of shapes that touch."""

from harness.families.popeval.rules import PopEvalRules
from harness.rules.family import Family, Preset

FAMILY = Family(
    presets={
        "popeval": Preset(PopEvalRules(), "PopEval (Lee et al., 2019): characters cancelled, end to end"),
    },
    place=70,
)
