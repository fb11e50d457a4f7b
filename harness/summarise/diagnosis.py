"""Says why a score is near zero, by trying the usual mistakes. Nothing that it tries changes a result."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from harness.errors import InputError
from harness.match.applicable import obstacle
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol, protocol, rule_values
from harness.summarise.mistakes import usual_mistakes

NEAR_ZERO = 0.1
LOOSE_IOU = 0.1
# The trials use the first images of a dump that is larger than this.
MOST_SHAPES = 600_000

Figure = Callable[[Scene, Protocol], float | None]


def diagnose(scene: Scene, chosen: Protocol, value: float | None, figure: Figure) -> list[str]:
    """`figure` gives the headline figure of a scene under a protocol."""
    if value is None or value >= NEAR_ZERO or chosen.rules.lower_is_better:
        return []
    if not len(scene.pred) or scene.gt.ignored.all():
        return []
    opening = f"{chosen.name} is only {100 * value:.2f}."
    if (size := len(scene.gt) + len(scene.pred)) > MOST_SHAPES:
        scene = next(scene.shards(-(-size // MOST_SHAPES)))().scene
        opening += " Going by the first images:"
        if not len(scene.pred) or not len(scene.gt):
            return [f"{opening} one side is empty there, so the dump may be of another split."]

    def lifted(mended: Scene, other: Protocol) -> float:
        """The figure if it is clearly better, else 0."""
        with suppress(InputError):  # A wrong guess can pile boxes up past a limit.
            if not obstacle(mended, other.rules) and (new := figure(mended, other) or 0) >= value + NEAR_ZERO:
                return new
        return 0

    trials = [(lifted(mistake.mended, chosen), *mistake[:2]) for mistake in usual_mistakes(scene)]
    best, guess, cure = max(trials, key=lambda trial: trial[0], default=(0, "", ""))
    if best:
        return [f"{opening} If {guess}, it would be {100 * best:.2f}: {cure}."]
    for guess, others in _lenient_protocols(scene, chosen):
        if gains := [
            f"{other.name} gives {100 * new:.2f}" for other in others if (new := lifted(scene, other))
        ]:
            return [f"{opening} {guess}: {' and '.join(gains)}."]
    return [
        f"{opening} No change of layout, classes or strictness lifts it. If the model is sound, the dump may be of "
        "another split with the same image ids, or of resized pictures."
    ]


def _lenient_protocols(scene: Scene, chosen: Protocol) -> Iterator[tuple[str, list[Protocol]]]:
    rules = rule_values(chosen.rules)
    if chosen.rules.reads_text and rules.get("case") == "keep":
        yield "The texts differ in letter case", [protocol(chosen, case="fold")]
    if scene.kind == "words":
        return
    if chosen.rules.reads_text:
        yield "The boxes fit but their texts do not, so check which field is the text", [protocol("iou")]
    loose = [protocol(chosen, iou=LOOSE_IOU)] if "iou" in rules else []
    if scene.kind == "objects":
        loose = [protocol(loose[0], iou_to=None)]
    else:
        loose.append(protocol("cleval-e2e" if chosen.rules.reads_text else "cleval"))
    yield "The boxes are in the right places but too thin or too loose for it", loose
