"""`harness.Evaluator`, for training loops."""

from collections.abc import Mapping
from typing import Any

from harness.api.keywords import Classes, checked_options, options_as_keywords
from harness.api.loading import Lexicon, truth_of
from harness.api.scoring import paired_with
from harness.errors import InputError
from harness.read.memory import new_records, predictions_in_memory, truth_in_memory
from harness.read.memory.records import Records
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
        classes: Classes | None = None,
        **read_options: Any,
    ) -> None:
        self._protocol = protocols.protocol(protocol)
        self._min_score = min_score
        self._lexicons = dict(lexicons or {})
        self._options = checked_options(read_options, classes)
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
            for name in ("protocol", "min_score", "lexicons", "options"):
                if getattr(self, f"_{name}") != getattr(other, f"_{name}"):
                    raise InputError(
                        f"These evaluators differ in their {name}, so their images cannot be merged."
                    )
            _join(together, (other._gt, other._pred))
        self._extend(*together)
        return self

    def compute(self) -> Result:
        with options_as_keywords():
            truth = truth_in_memory(self._gt, self._protocol.rules.kind, self._options)
            pred = predictions_in_memory(self._pred, truth, self._options)
        scene = truth_of(truth, self._lexicons).scene(pred, self._min_score)
        return evaluate(scene, [self._protocol], once=True)[0]

    def _empty(self) -> tuple[Records, Records]:
        kind = self._protocol.rules.kind
        return new_records(kind, self._options.side(True)), new_records(kind, self._options.side(False))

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
