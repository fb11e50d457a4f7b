"""The two ICDAR 2013 scripts, which credit splits and merges."""

from harness.families.deteval.rules import DetEvalRules
from harness.rules.family import Family, Preset

ICDAR_2013 = DetEvalRules(isolated=False, needs_two=False, round_sums=False, single_is_whole=False)


FAMILY = Family(
    presets={
        "deteval": Preset(DetEvalRules(), "ICDAR 2013's DetEval script, with splits and merges"),
        "icdar13": Preset(ICDAR_2013, "ICDAR 2013's own script, with splits and merges"),
    },
    place=30,
    usual=lambda scene: {"deteval": 20},
)
