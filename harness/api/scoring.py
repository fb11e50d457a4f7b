"""`harness.score`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from harness.api.inputs import Inputs, Protocols, is_one
from harness.rules.protocol import Protocol
from harness.summarise import frames
from harness.summarise.result import Result, evaluate

if TYPE_CHECKING:
    from pandas import DataFrame


class Results(dict[str, Result]):
    """One dump's results, by the name of each protocol."""

    def to_frame(self) -> "DataFrame":
        """The figures, with a row for each protocol."""
        return frames.figures(self)

    def _repr_html_(self) -> str:
        return frames.as_html(self)


@overload
def score(gt: Any, pred: Any, protocol: str | Protocol, **settings: Any) -> Result: ...
@overload
def score(
    gt: Any, pred: Any, protocol: Iterable[str | Protocol] | None = None, **settings: Any
) -> Results: ...
def score(gt: Any, pred: Any, protocol: Protocols = None, **settings: Any) -> Result | Results:
    """Scores predictions against ground truth. Each is a path, a catalogue name, or records in memory.

    One protocol gives a `Result`. A list of them, or none for the usual ones, gives results by name.

    The settings:
        min_score: keep the predictions that score this or more.
        classes: names for both sides' class numbers, as a list counted from 0 or a dict.
        lexicons: word lists by kind: strong, weak or generic.
        only_classes, only_images: score only these.
        slices: groups of images, each to get its own figures.
        And the command's reading options, such as `ignore_unknown_images=True` or `pred_box="xywh"`.
    """
    inputs = Inputs(gt, protocol, **settings)
    scene = inputs.scene(pred)
    chosen = inputs.protocols(scene)
    results = evaluate(scene, list(chosen.values()), once=True)
    return results[0] if is_one(protocol) else Results(zip(chosen, results, strict=True))
