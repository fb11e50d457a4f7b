"""CLEval, which counts characters, in its three revisions."""

from dataclasses import replace

from harness.families.cleval.rules import ClevalRules
from harness.families.levels import levels_differ
from harness.overlap.scene import Scene
from harness.rules.family import Family, Preset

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


def _usual(scene: Scene) -> dict[str, int]:
    mixed = scene.kind == "text" and levels_differ(scene)
    return {"cleval": 30, "cleval-e2e": 50} | ({"cleval-e2e:spaces=free": 51} if mixed else {})


FAMILY = Family(
    presets={
        "cleval": Preset(ClevalRules(), "CLEval (Baek et al., 2020) detection, the code of November 2020"),
        "cleval-2020": Preset(CLEVAL_2020, "CLEval detection as released with the paper, June 2020"),
        "cleval-2023": Preset(CLEVAL_2023, "CLEval detection as the cleval 0.1.1 package"),
        "cleval-e2e": Preset(ClevalRules(end_to_end=True), "cleval, end to end"),
        "cleval-2020-e2e": Preset(replace(CLEVAL_2020, end_to_end=True), "cleval-2020, end to end"),
        "cleval-2023-e2e": Preset(replace(CLEVAL_2023, end_to_end=True), "cleval-2023, end to end"),
    },
    place=60,
    usual=_usual,
    spellings={"recognition_score": ()},
)
