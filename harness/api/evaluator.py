"""`harness.Evaluator`, for training loops."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast, overload

from harness.api.inputs import Protocols, has_ids, is_one, listed, paired_with, truth_kind
from harness.api.keywords import Classes, checked_options, options_as_keywords
from harness.api.loading import Lexicon, truth_of
from harness.api.scoring import Results
from harness.errors import InputError
from harness.read.memory import (
    new_records,
    predicted_kind,
    predictions_in_memory,
    refuse_documents,
    refuse_swapped,
    truth_in_memory,
)
from harness.read.memory.records import Records
from harness.read.subsets import Subset
from harness.rules.protocol import Protocol, keyed
from harness.shapes import Kind
from harness.summarise.result import Result, evaluate

Computed = TypeVar("Computed", Result, Results)


class Evaluator(Generic[Computed]):
    """Gathers batches, then gives exactly what `harness.score` gives for them all. It takes the same settings.

    Some rules depend on the whole ground truth, such as whether it holds a polygon, so nothing is matched
    before `compute`. An evaluator can be pickled, to be sent to the worker that merges.
    """

    @overload
    def __init__(self: "Evaluator[Result]", protocol: str | Protocol, **settings: Any) -> None: ...
    @overload
    def __init__(self: "Evaluator[Results]", protocol: Iterable[str | Protocol], **settings: Any) -> None: ...
    def __init__(
        self,
        protocol: Protocols,
        *,
        min_score: float | None = None,
        lexicons: Mapping[str, Lexicon] | None = None,
        classes: Classes | None = None,
        only_classes: Any = None,
        only_images: Any = None,
        slices: Any = None,
        **read_options: Any,
    ) -> None:
        self._protocols, self._is_one = listed(protocol), is_one(protocol)
        if not self._protocols:
            raise InputError('An evaluator needs a protocol, such as "coco", or a list of them.')
        self._min_score = min_score
        self._lexicons = dict(lexicons or {})
        self._options = checked_options(read_options, classes)
        self._sides = self._options.side(True), self._options.side(False)
        self._subset = Subset(only_classes, only_images, slices)
        self.reset()

    def reset(self) -> None:
        """Forgets every batch."""
        self._held = self._empty()

    def update(self, gt: Any, pred: Any) -> None:
        """Adds a batch of images: the ground truth, then the predictions. A batch that is refused changes nothing.

        Two lists without ids are paired by position.
        """
        refuse_swapped(gt, pred)
        refuse_documents(gt, pred)
        kind = self._held.gt.kind if self._held.gt.images else truth_kind(gt, self._protocols)
        batch = self._empty(kind, predicted_kind(pred, kind))
        batch.by_position = all(isinstance(side, list | tuple) and not has_ids(side) for side in (gt, pred))
        with options_as_keywords():
            batch.gt.add(gt, numbered=batch.by_position)
            batch.pred.add(paired_with(gt, pred), numbered=batch.by_position)
        self._held.extend(batch)

    def merge(self, *others: "Evaluator[Any]") -> "Evaluator[Computed]":
        """Adds the other evaluators' images to this one, and returns it. A refused merge changes nothing.

        The subset and the slices stay this one's, since they apply only in `compute`.
        """
        together = self._empty()
        if len({id(each) for each in (self, *others)}) <= len(others):
            raise InputError(
                "An evaluator comes twice, so its images would too. Merge each once, and not into itself."
            )
        for other in others:
            for name in ("protocols", "min_score", "lexicons", "options"):
                if getattr(self, f"_{name}") != getattr(other, f"_{name}"):
                    raise InputError(
                        f"These evaluators differ in their {name}, so their images cannot be merged."
                    )
            together.extend(other._held)
        self._held.extend(together)
        return self

    def compute(self) -> Computed:
        with options_as_keywords():
            gt = truth_in_memory(self._held.gt, self._held.gt.kind, self._options)
            pred = predictions_in_memory(self._held.pred, gt, self._options)
            scene = truth_of(gt, self._lexicons, self._subset).scene(pred, self._min_score)
        chosen = keyed(self._protocols, {})
        results = evaluate(scene, list(chosen.values()), once=True)
        return cast(Computed, results[0] if self._is_one else Results(zip(chosen, results, strict=True)))

    def _empty(self, *kinds: Kind) -> "Batches":
        gt, pred = kinds or [self._protocols[0].rules.kind] * 2
        return Batches(new_records(gt, self._sides[0]), new_records(pred, self._sides[1]))


@dataclass
class Batches:
    gt: Records
    pred: Records
    by_position: bool = False
    """Whether the images came without ids."""

    def extend(self, other: "Batches") -> None:
        added = other.gt, other.pred
        if not other.gt.images and not other.pred.images:
            return
        if self.gt.images and self.by_position != other.by_position:
            raise InputError("Some batches have image ids and some have none. Give ids to all, or to none.")
        if other.by_position:
            added = other.gt.numbered_from(len(self.gt.images)), other.pred.numbered_from(len(self.gt.images))
        for old, new in zip((self.gt, self.pred), added, strict=True):
            for image in filter(old.images.__contains__, new.images):
                raise InputError(
                    f"The image {image!r} comes twice. "
                    "A distributed sampler pads its last batch with repeats: drop them."
                )
            if old.images and new.images and old.kind != new.kind:
                raise InputError(
                    f"{old.place}: some batches have shapes, and some only texts. Give all alike."
                )
        self.gt.extend(added[0])
        self.pred.extend(added[1])
        self.by_position = other.by_position
