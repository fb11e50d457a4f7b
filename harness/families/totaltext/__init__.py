"""Total-Text's DetEval, on polygons."""

from harness.families.totaltext.rules import TotalTextRules
from harness.rules.family import Family, Preset

FAMILY = Family(
    presets={
        "deteval-totaltext": Preset(TotalTextRules(), "Total-Text's DetEval, on polygons"),
    },
    place=40,
)
