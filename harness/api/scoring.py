"""`harness.score`."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from harness.api.keywords import Classes, checked_options, options_as_keywords
from harness.api.loading import Lexicon, load_truth, truth_of, with_task
from harness.errors import InputError
from harness.read.memory import predictions_in_memory, truth_in_memory
from harness.rules import protocol as protocols
from harness.summarise.result import Result, evaluate


def score(
    gt: Any,
    pred: Any,
    protocol: str | protocols.Protocol,
    *,
    min_score: float | None = None,
    lexicons: Mapping[str, Lexicon] | None = None,
    classes: Classes | None = None,
    **read_options: Any,
) -> Result:
    """Scores predictions against ground truth. Each is a path, a catalogue name, or records in memory.

    `classes` names both sides' class numbers: a list counted from 0, or a dict. `read_options` are the
    command's reading options, such as `ignore_unknown_images=True` or `pred_box="xywh"`.
    """
    chosen = protocols.protocol(protocol)
    options = with_task(checked_options(read_options, classes), [chosen])
    with options_as_keywords():
        if isinstance(gt, str | os.PathLike):
            truth = load_truth(gt, options, lexicons)
        else:
            truth = truth_of(truth_in_memory(gt, chosen.rules.kind, options), lexicons or {})
        if isinstance(pred, str | os.PathLike):
            scene = truth.read_scene(pred, options, min_score)
        else:
            if isinstance(gt, list | tuple) and isinstance(pred, list | tuple):
                pred = paired_with(gt, pred)
            scene = truth.scene(predictions_in_memory(pred, truth.shapes, options), min_score)
    return evaluate(scene, [chosen], once=True)[0]


def paired_with(gt: Sequence[Any], pred: Sequence[Any]) -> Sequence[Any]:
    """In two lists, predictions without ids belong to the ground truth beside them."""
    if any(isinstance(record, Mapping) and "image_id" in record for record in pred):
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
