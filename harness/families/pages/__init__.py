"""An image's text as a whole, wherever it stands: error rates, and bags of words."""

from harness.families.levels import hold_lines
from harness.families.pages.rules import PageRules, is_plain_text
from harness.overlap.scene import Scene
from harness.rules.family import Family, Preset


def _suits(scene: Scene) -> bool:
    return scene.kind == "words" or is_plain_text(scene) or hold_lines(scene.gt)


def _usual(scene: Scene) -> dict[str, int]:
    if is_plain_text(scene):
        return {"cer": 1, "word-bag": 2}
    return {"cer": 30} if scene.kind == "words" and hold_lines(scene.gt) else {}


FAMILY = Family(
    presets={
        "cer": Preset(
            PageRules(), "Character and word error rates of words, lines or pages; lower is better"
        ),
        "word-bag": Preset(
            PageRules(compare="bag"), "SROIE's task 2: a page's words, wherever they stand", _suits
        ),
    },
    place=90,
    usual=_usual,
    spellings={"cer": ("charactererrorrate",), "wer": ("worderrorrate",)},
)
