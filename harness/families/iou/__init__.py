"""The IoU family: ICDAR 2015's one-to-one pairs, and the protocols that reweigh them."""

from dataclasses import replace

from harness.families.iou.rules import IouRules
from harness.overlap.scene import Scene
from harness.rules.family import Family, Preset

ADELAIDET = IouRules(
    unicode="as-written",
    order="file",
    coordinates="truncated",
    invalid="drop",
    trimming=True,
    score_floor=0.1,
    rounded_scores=True,
    word_lists="pairs",
    generic_drops=True,
)
UNITS = replace(ADELAIDET, invalid="keep", crossing="scorer")


def _states_angles(scene: Scene) -> bool:
    return scene.gt.angle is not None


def _has_scores(scene: Scene) -> bool:
    return scene.pred.score is not None


def _spotting_presets(name: str, rules: IouRules, scorer: str) -> dict[str, Preset]:
    return {
        name: Preset(rules, f"iou as in {scorer}", _has_scores),
        f"{name}-e2e": Preset(replace(rules, text="marks"), f"iou-crw as in {scorer}", _has_scores),
        f"{name}-spotting": Preset(
            replace(rules, text="word-spotting"), f"word-spotting as in {scorer}", _has_scores
        ),
    }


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
        "td500": Preset(
            IouRules(upright=True, angle=1 / 8),
            "MSRA-TD500: un-rotated rectangles, at angles within π/8",
            _states_angles,
        ),
        **_spotting_presets("adelaidet", ADELAIDET, "AdelaiDet's scorer, which most spotting papers use"),
        **_spotting_presets("units", UNITS, "UNITS' copy of that scorer, which keeps invalid outlines"),
    },
    place=20,
    usual=lambda scene: {"iou": 10, "iou-crw": 40} | ({"td500": 5} if _states_angles(scene) else {}),
)
