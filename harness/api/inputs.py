"""What the functions of `harness` share: a ground truth and settings, against which dumps are read."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from harness.api.keywords import Classes, checked_options, options_as_keywords
from harness.api.loading import Lexicon, load_truth, truth_of, with_task
from harness.errors import InputError
from harness.match.applicable import usual_protocols
from harness.overlap.scene import Scene
from harness.read.memory import kind_of, predictions_in_memory, refuse_swapped, truth_in_memory
from harness.read.subsets import Subset
from harness.rules.protocol import Protocol, keyed, protocol
from harness.shapes import Kind

Protocols = str | Protocol | Iterable[str | Protocol] | None
"""One or several; with none, the usual ones that apply."""


class Inputs:
    def __init__(
        self,
        gt: Any,
        protocols: Protocols,
        /,
        *,
        min_score: float | None = None,
        lexicons: Mapping[str, Lexicon] | None = None,
        classes: Classes | None = None,
        only_classes: Any = None,
        only_images: Any = None,
        slices: Any = None,
        **read_options: Any,
    ) -> None:
        self.named = listed(protocols)
        self._gt, self._min_score = gt, min_score
        self._options = options = with_task(checked_options(read_options, classes), self.named)
        subset = Subset(only_classes, only_images, slices)
        with options_as_keywords():
            if is_path(gt):
                self._truth = load_truth(gt, options, lexicons, subset)
            else:
                shapes = truth_in_memory(gt, truth_kind(gt, self.named, read_options.get("task")), options)
                self._truth = truth_of(shapes, lexicons or {}, subset, gt)

    def scene(self, pred: Any) -> Scene:
        with options_as_keywords():
            if is_path(pred):
                return self._truth.read_scene(pred, self._options, self._min_score)
            refuse_swapped(self._gt, pred)
            shapes = predictions_in_memory(paired_with(self._gt, pred), self._truth.shapes, self._options)
            return self._truth.scene(shapes, self._min_score)

    def protocols(self, *scenes: Scene) -> dict[str, Protocol]:
        return keyed(self.named or usual_protocols(*scenes), {})


def listed(protocols: Protocols) -> list[Protocol]:
    given: Any = [protocols] if is_one(protocols) else protocols or ()
    return list(map(protocol, given))


def is_one(protocols: Protocols) -> bool:
    return protocols is not None and (isinstance(protocols, str) or not isinstance(protocols, Iterable))


def truth_kind(gt: Any, protocols: list[Protocol], stated: Kind | None = None) -> Kind:
    """What the records look like, unless the protocols all score something else."""
    seen = kind_of(gt)
    fits = not protocols or any(each.rules.scores(seen) for each in protocols)
    return stated or (seen if fits else protocols[0].rules.kind)


def is_path(side: Any) -> bool:
    return isinstance(side, str | os.PathLike)


def paired_with(gt: Any, pred: Any) -> Any:
    """In two lists, predictions without ids belong to the ground truth beside them."""
    if not (isinstance(gt, list | tuple) and isinstance(pred, list | tuple)) or has_ids(pred):
        return pred
    if len(gt) != len(pred):
        raise InputError(
            f"The lists differ in length: {len(gt)} images of ground truth, {len(pred)} of predictions."
        )
    return [
        {**record, "image_id": truth["image_id"]}
        if isinstance(record, Mapping) and isinstance(truth, Mapping) and "image_id" in truth
        else record
        for truth, record in zip(gt, pred, strict=True)
    ]


def has_ids(records: Sequence[Any]) -> bool:
    return any(isinstance(record, Mapping) and "image_id" in record for record in records)
