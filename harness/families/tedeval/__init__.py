"""TedEval, which credits the character centres that a match holds."""

from harness.families.tedeval.rules import TedEvalRules
from harness.rules.family import Family, Preset

FAMILY = Family(
    presets={
        "tedeval": Preset(
            TedEvalRules(), "TedEval (Lee et al., 2019): character centres, quadrilaterals only"
        ),
    },
    place=50,
)
