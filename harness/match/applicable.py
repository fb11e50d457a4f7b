"""Whether a protocol can score a scene at all. One that cannot says why, and gives no number."""

from harness.overlap.scene import Scene
from harness.rules.family import Rules
from harness.rules.presets import built_in_families
from harness.rules.protocol import Protocol, protocol

KINDS = {"objects": "objects with classes", "text": "text in images", "words": "cropped words"}


def obstacle(scene: Scene, rules: Rules) -> str | None:
    if not rules.scores(scene.kind):
        return f"it scores {KINDS[rules.kind]}, and these files hold {KINDS[scene.kind]} (if not, state --gt-format)"
    if rules.min_score is not None and scene.pred.score is None and len(scene.pred):
        return "it has a score cut-off, and the predictions have no scores"
    return rules.obstacle(scene)


def usual_protocols(*scenes: Scene) -> list[Protocol]:
    """Those that apply to one of the scenes at least. If none does, all of them, so that the reason gets told."""
    # An empty dump lacks nothing, so it would bring protocols that the others cannot meet.
    scenes = tuple(scene for scene in scenes if len(scene.pred)) or scenes
    places = {
        name: place
        for scene in scenes
        for family in built_in_families()
        for name, place in family.usual(scene).items()
    }
    named = map(protocol, sorted(places, key=places.__getitem__))
    usual = [each for each in named if each.rules.scores(scenes[0].kind)]
    return [each for each in usual if not all(obstacle(scene, each.rules) for scene in scenes)] or usual
