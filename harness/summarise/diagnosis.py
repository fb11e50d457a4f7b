"""Says why a score is near zero, where there is evidence of a mistake. Nothing that it tries changes a result.

Each guess is first tried on a few images, so that a model which is merely weak costs little more than a good one.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from harness.arrays import Floats, count_by, flags, present
from harness.errors import InputError
from harness.families.texts import agreement, cased, pick
from harness.match.applicable import obstacle
from harness.match.engine import ledgers
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol, protocol, rule_values
from harness.summarise.mistakes import another_split, usual_mistakes

NEAR_ZERO = 0.1
LOOSE_IOU = 0.1
SAMPLED_SHAPES = 3000
FEWEST_SAMPLED_IMAGES = 2
# Boxes are too thin or too loose if three in four have at most this share of the truth's area, or it of theirs.
ILL_FITTING = 0.6

Figure = Callable[[Scene, Protocol], float | None]


def diagnose(scene: Scene, chosen: Protocol, value: float | None, figure: Figure) -> list[str]:
    """`figure` gives the headline figure of a scene under a protocol."""
    if value is None or value >= NEAR_ZERO or chosen.rules.lower_is_better:
        return []
    if not len(scene.pred) or scene.gt.ignored.all():
        return []
    trials = Trials(scene, _sample(scene), chosen, value, figure)
    cause = trials.mistake() or next(trials.strictness(), None) or trials.verdict()
    return [f"{chosen.name} is only {100 * value:.2f}. {cause}"]


@dataclass(frozen=True, eq=False, repr=False)
class Trials:
    scene: Scene
    sample: Scene
    chosen: Protocol
    value: float
    figure: Figure

    def mistake(self) -> str | None:
        quick = _one_threshold(self.chosen)
        enough = _recall(self.sample, quick) + NEAR_ZERO / 2
        on_sample, on_all = (usual_mistakes(each, self.chosen.rules) for each in (self.sample, self.scene))
        promising = {each.cure for each in on_sample if _recall(each.mended, quick) >= enough}
        mistakes = [each for each in on_all if each.cure in promising] if promising else []
        tried = [
            (self._lifted(each.mended, self.chosen), each) for each in (*mistakes, *another_split(self.scene))
        ]
        best, found = max(tried, key=lambda trial: trial[0], default=(0, None))
        return f"If {found.guess}, it would be {100 * best:.2f}: {found.cure}." if found and best else None

    def strictness(self) -> Iterator[str]:
        for finding, others in self._findings():
            figures = {other.name: self._lifted(self.scene, other) for other in others}
            if gains := [f"{name} gives {100 * new:.2f}" for name, new in figures.items() if new]:
                yield f"{finding}: {' and '.join(gains)}."

    def verdict(self) -> str:
        sample, nothing = self.sample, "None of the usual mistakes explains it."
        images = present(sample.gt.image)
        if sample.kind == "words" or len(images) < FEWEST_SAMPLED_IMAGES:
            return nothing
        following = np.arange(len(sample.images))
        following[images] = np.roll(images, 1)
        shuffled = Scene.of(sample.gt, replace(sample.pred, image=following[sample.pred.image]))
        # On a crowded image any box lies loosely on something, so the protocol's own threshold is asked too.
        tests = (self._loose(), 0.02), (_one_threshold(self.chosen), 0.005)
        if any(_recall(sample, each) > 1.1 * _recall(shuffled, each) + slack for each, slack in tests):
            return nothing
        return (
            "The predictions fit their own images no better than others, like those of an untrained model, "
            "or of another split with the same image ids."
        )

    def _findings(self) -> Iterator[tuple[str, list[Protocol]]]:
        """What the sample shows, each with the protocols that would forgive it."""
        sample, chosen, rules = self.sample, self.chosen, rule_values(self.chosen.rules)
        if chosen.rules.reads_text and rules.get("case") == "keep":
            folded = protocol(chosen, case="fold")
            if _recall(sample, folded) >= _recall(sample, chosen) + NEAR_ZERO / 2:
                yield "The texts differ in letter case", [folded]
        if sample.kind == "words":
            return
        if chosen.rules.reads_text and (placed := _ledger(sample, protocol("iou"))) and len(placed.match_gt):
            words = cased(pick(sample.gt.texts, placed.match_gt), "fold")
            unlike = (
                agreement(words, cased(pick(sample.pred.texts, placed.match_pred), "fold"), "ned").mean()
                < 0.1
            )
            cure = ", so check which field is the text" if unlike else ""
            yield f"The boxes fit but their texts do not{cure}", [protocol("iou")]
        near = _ledger(sample, self._loose())
        if not near or not len(near.match_gt):
            return
        truth, predicted = _areas(sample)
        ratios = predicted[near.match_pred] / np.maximum(truth[near.match_gt], 1e-12)
        low, middle, high = np.interp([0.25, 0.5, 0.75], np.linspace(0, 1, len(ratios)), np.sort(ratios))
        if high <= ILL_FITTING or low >= 1 / ILL_FITTING:
            others = [_one_threshold(protocol(chosen, iou=LOOSE_IOU))] if "iou" in rules else []
            if sample.kind == "text":
                others.append(protocol("cleval-e2e" if chosen.rules.reads_text else "cleval"))
            fit = "thin" if middle < 1 else "loose"
            yield (
                f"The boxes are in the right places but too {fit}, at {middle:.1f} times the truth's area",
                others,
            )

    def _loose(self) -> Protocol:
        """Pairs shapes that merely lie on each other."""
        return _one_threshold(protocol(self.chosen if self.scene.kind == "objects" else "iou", iou=LOOSE_IOU))

    def _lifted(self, mended: Scene, other: Protocol) -> float:
        """The figure if it is clearly better, else 0."""
        with suppress(InputError):  # A wrong guess can pile boxes up past a limit.
            if (new := self.figure(mended, other) or 0) >= self.value + NEAR_ZERO:
                return new
        return 0


def _sample(scene: Scene) -> Scene:
    """Evenly spaced images, of those that have shapes on both sides."""
    gt, pred = (count_by(side.image, len(scene.images)) for side in (scene.gt, scene.pred))
    both = np.flatnonzero(gt * pred)
    step = min((gt + pred)[both].sum() // SAMPLED_SHAPES, len(both) // FEWEST_SAMPLED_IMAGES)
    kept = flags(both[:: max(step, 1)], len(scene.images))
    return scene.part(np.flatnonzero(kept[scene.gt.image]), np.flatnonzero(kept[scene.pred.image])).scene


def _one_threshold(chosen: Protocol) -> Protocol:
    return protocol(chosen, iou_to=None) if chosen.rules.heeds("iou_to") else chosen


def _ledger(scene: Scene, chosen: Protocol) -> Ledger | None:
    with suppress(InputError):
        if len(scene.pred) and not obstacle(scene, chosen.rules):
            return ledgers(scene, [chosen.rules])[0]
    return None


def _recall(scene: Scene, chosen: Protocol) -> float:
    ledger = _ledger(scene, chosen)
    return float(ledger.gt.credit.sum() / max(ledger.gt.weight.sum(), 1)) if ledger else 0.0


def _areas(scene: Scene) -> list[Floats]:
    if scene.gt.geometry == scene.pred.geometry == "outline":
        return [side.filled.area for side in scene.outlines]
    return [(side.boxes[:, 2:] - side.boxes[:, :2]).prod(axis=1) for side in (scene.gt, scene.pred)]
