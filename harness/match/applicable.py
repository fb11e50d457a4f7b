"""Whether a protocol can score a scene at all. One that cannot says why, and gives no number."""

from harness.overlap.scene import Scene
from harness.rules.families import MapRules, Rules, TedEvalRules
from harness.rules.presets import USUAL
from harness.rules.protocol import Protocol, protocol

KINDS = {"objects": "objects with classes", "text": "text in images", "words": "cropped words"}
PLACEHOLDERS = {"care", "text", "na", "n/a", "none", "null", "unknown", "placeholder", "dummy", "0", "1"}


def obstacle(scene: Scene, rules: Rules) -> str | None:
    gt, pred = scene.gt, scene.pred
    if rules.kind != scene.kind:
        return f"it scores {KINDS[rules.kind]}, and these files hold {KINDS[scene.kind]} (if not, state --gt-format)"
    if isinstance(rules, MapRules) and pred.score is None and len(pred):
        return "AP ranks predictions by score, and these have no scores"
    if rules.reads_text and pred.label is None and len(pred):
        hint = "" if pred.score is None else "; if what was read as scores is text, pass --pred-fields text"
        return f"it compares texts, and the predictions have no text{hint}"
    if isinstance(rules, TedEvalRules) and (scene.traits.polygons or (pred.sides != 4).any()):
        side = "ground truth holds" if scene.traits.polygons else "predictions hold"
        return f"it takes quadrilaterals only, and the {side} other polygons"
    if rules.needs_words and gt.label is None and len(gt):
        return "it needs the words' characters, and the ground truth has no text"
    if rules.needs_words and (text := _placeholder(scene)) is not None:
        return (
            f"it needs the words' characters, and every text in the ground truth is the placeholder {text!r}"
        )
    lexicon = getattr(rules, "lexicon", "none")
    if lexicon != "none" and lexicon not in scene.lexicons:
        return f"no {lexicon} lexicon is known for this ground truth; give one with --lexicon {lexicon}=PATH"
    return None


def usual_protocols(*scenes: Scene) -> list[Protocol]:
    """Those that apply to one of the scenes at least. If none does, all of them, so that the reason gets told."""
    usual = [protocol(name) for name in USUAL[scenes[0].kind]]
    return [each for each in usual if not all(obstacle(scene, each.rules) for scene in scenes)] or usual


def _placeholder(scene: Scene) -> str | None:
    gt = scene.gt
    if gt.label is None or not len(labels := gt.label[~gt.ignored]) or (labels != labels[0]).any():
        return None
    text: str = gt.labels[labels[0]]
    if text in ("", "CARE"):
        return text
    return (
        text
        if len(labels) > 1 and (text.lower() in PLACEHOLDERS or not any(map(str.isalnum, text)))
        else None
    )
