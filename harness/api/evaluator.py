"""`harness.Evaluator`, for training loops."""

from collections.abc import Mapping, Sequence
from typing import Any

from harness.api.loading import Lexicon
from harness.api.scoring import checked_options, new_records, paired_with, scene_from, truth_from
from harness.errors import InputError
from harness.read.align import PREDICTIONS, TRUTH
from harness.read.memory import Records
from harness.rules import protocol as protocols
from harness.summarise.result import Result, evaluate


class Evaluator:
    """Gathers batches, then gives exactly what `harness.score` gives for them all. It takes the same settings.

    Some rules depend on the whole ground truth, such as whether it holds a polygon, so nothing is matched
    before `compute`. An evaluator can be pickled, to be sent to the worker that merges.
    """

    def __init__(
        self,
        protocol: str | protocols.Protocol,
        *,
        min_score: float | None = None,
        lexicons: Mapping[str, Lexicon] | None = None,
        classes: Sequence[str] | None = None,
        **read_options: Any,
    ) -> None:
        self._protocol = protocols.protocol(protocol)
        self._min_score = min_score
        self._lexicons = dict(lexicons or {})
        self._classes = None if classes is None else list(classes)
        self._options = checked_options(read_options)
        self.reset()

    def reset(self) -> None:
        """Forgets every batch."""
        self._gt, self._pred = self._empty()

    def update(self, gt: Any, pred: Any) -> None:
        """Adds a batch of images, each with an id. A batch that is refused changes nothing."""
        if isinstance(gt, list | tuple) and isinstance(pred, list | tuple):
            pred = paired_with(gt, pred)
        batch = self._empty()
        batch[0].add(gt, numbered=False)
        batch[1].add(pred, numbered=False)
        self._extend(*batch)

    def merge(self, *others: "Evaluator") -> "Evaluator":
        """Adds the other evaluators' images to this one, and returns it. A refused merge changes nothing."""
        together = self._empty()
        for other in others:
            for name in ("protocol", "min_score", "lexicons", "classes", "options"):
                if getattr(self, f"_{name}") != getattr(other, f"_{name}"):
                    raise InputError(
                        f"These evaluators differ in their {name}, so their images cannot be merged."
                    )
            _join(together, (other._gt, other._pred))
        self._extend(*together)
        return self

    def compute(self) -> Result:
        truth = truth_from(self._gt, self._lexicons, self._classes)
        scene = scene_from(truth, self._pred, self._options, self._min_score, self._classes)
        return evaluate(scene, [self._protocol], once=True)[0]

    def _empty(self) -> tuple[Records, Records]:
        return new_records(self._protocol, self._options, TRUTH), new_records(
            self._protocol, self._options, PREDICTIONS
        )

    def _extend(self, gt: Records, pred: Records) -> None:
        _join((self._gt, self._pred), (gt, pred))


def _join(held: tuple[Records, Records], new: tuple[Records, Records]) -> None:
    for old, added in zip(held, new, strict=True):
        for image in added.images:
            if image in old.images:
                raise InputError(
                    f"The image {image!r} comes twice. "
                    "A distributed sampler pads its last batch with repeats: drop them."
                )
    for old, added in zip(held, new, strict=True):
        old.extend(added)
