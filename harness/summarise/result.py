"""One dump under one protocol: its figures, its signature and its tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from harness.arrays import Floats
from harness.errors import NotApplicableError
from harness.match.applicable import obstacle
from harness.match.engine import ledgers
from harness.match.figures import Figures, Metrics
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol
from harness.summarise import classes, cutoffs, frames, reasons, records
from harness.summarise.bootstrap import bootstrap, bootstrap_figures
from harness.summarise.characters import character_confusions
from harness.summarise.confusion import Confusion, confusion
from harness.summarise.diagnosis import diagnose
from harness.summarise.intervals import interval, margin
from harness.summarise.slices import sliced

if TYPE_CHECKING:
    from pandas import DataFrame

    from harness.families.objects.ranking import Ranking


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    scene: Scene
    protocol: Protocol
    ledger: Ledger

    def __repr__(self) -> str:
        return f"Result({self.metrics}, signature={self.signature!r})"

    def _repr_html_(self) -> str:
        return frames.as_html({self.protocol.name: self})

    @cached_property
    def figures(self) -> Figures:
        return self.protocol.rules.figures(self.scene, self.ledger)

    @cached_property
    def metrics(self) -> Metrics:
        """The figures, as fractions; None where undefined."""
        return self.figures.metrics()

    @property
    def value(self) -> float | None:
        """The figure that leaderboards rank by, such as hmean, mAP or cer."""
        return self.metrics[self.protocol.rules.headline]

    @cached_property
    def signature(self) -> str:
        """One line naming the rules, cut-off, ground truth and version. Only like signatures compare."""
        rules, scene = self.protocol.rules, self.scene
        truth = " ".join([rules.truth_digest(scene), *scene.gt.subset])
        return self.protocol.signature(truth, scene.min_score, rules.lexicon_digest(scene))

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of `value` over resamples of the images; None where none would be trustworthy."""
        if self.value is None:
            return None
        (draws,) = bootstrap([self])
        found = margin(self, draws)
        return found and interval(self.value, draws, found)

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float] | None]:
        """Likewise for every figure of `metrics` but the counts."""
        found = dict.fromkeys(name for name, value in self.metrics.items() if not isinstance(value, int))
        for name, draws in bootstrap_figures(self).items():
            if own := margin(self, draws, name):
                found[name] = interval(self.metrics[name] or 0.0, draws, own)
        return found

    @cached_property
    def slices(self) -> dict[str, dict[str, "Result"]]:
        """For each way to slice the images, the result of each group."""
        return {
            slicing: {group: Result(scene, self.protocol, ledger) for group, scene, ledger in groups}
            for slicing, groups in sliced(self.scene, self.ledger).items()
        }

    @cached_property
    def notices(self) -> list[str]:
        """What was skipped, missing or odd, with counts; and for a score near zero, the likely cause."""
        remarks = [f"{remark}: {count:,}." for remark, count in sorted(self.ledger.remarks.items())]
        diagnosis = diagnose(self.scene, self.protocol, self.value, lambda s, p: evaluate(s, [p])[0].value)
        own = self.protocol.rules.notices(self.scene)
        return [*self.scene.gt.notices, *self.scene.pred.notices, *own, *remarks, *diagnosis]

    @property
    def image_counts(self) -> Floats:
        """Recall credit, ground-truth total, precision credit and prediction total, one row per image."""
        return self.figures.image_counts

    @property
    def ranking(self) -> "Ranking | None":
        return self.figures.ranking

    @cached_property
    def explained(self) -> Ledger:
        """The ledger, with the reason for each outcome."""
        return reasons.with_reasons(self.scene, self.ledger, self.protocol.rules)

    @property
    def has_scores(self) -> bool:
        return self.scene.pred.score is not None

    @cached_property
    def curve(self) -> cutoffs.Curve:
        if not self.has_scores:
            raise NotApplicableError(
                "A curve over score cut-offs needs scores, and these predictions have none."
            )
        return cutoffs.curve(self.scene, self.ledger, self.protocol.rules)

    @cached_property
    def class_curves(self) -> dict[str, cutoffs.Curve]:
        return cutoffs.class_curves(self.scene, self.ledger) if self.ranking else {}

    @cached_property
    def class_ap(self) -> dict[str, float | None]:
        """In natural order; empty for text."""
        ap = self.ranking.per_class() if self.ranking else {}
        return {name: ap[name] for name in classes.natural_order(self.scene.gt.chosen_classes or ap)}

    @cached_property
    def class_rows(self) -> dict[str, classes.ClassRow]:
        """`per_class`, without pandas."""
        return classes.class_rows(self.ranking, self.class_ap, self.class_curves) if self.ranking else {}

    def confused(self, cutoff: float | None = None) -> Confusion:
        """The pairs behind the confusion matrix, from the predictions that score `cutoff` or more."""
        if not self.ranking:
            raise NotApplicableError(f"A confusion matrix needs classes, and {self.protocol.name} has none.")
        return confusion(self.ranking, cutoff)

    @cached_property
    def character_confusions(self) -> list[tuple[str, str, int]]:
        if not self.protocol.rules.reads_text:
            raise NotApplicableError(
                f"{self.protocol.name} reads no text and has no classes, so it confuses nothing. "
                "Choose an end-to-end protocol, such as iou-crw."
            )
        return character_confusions(self.scene, self.ledger, self.protocol.rules)

    @property
    def best_cutoff(self) -> dict[str, float] | None:
        """The score cut-off with the best hmean (F1) or error rate, and its figures. Tuned on the test set."""
        return self.curve.best()

    @property
    def per_image(self) -> "DataFrame":
        return frames.per_image(self.scene, self.figures.per_image())

    @property
    def per_class(self) -> "DataFrame":
        return frames.per_class(self.class_rows)

    @property
    def confusion(self) -> "DataFrame":
        """For objects the matrix, with the truth in rows and the predicted class in columns, of all that was scored.

        For text, the character confusions, commonest first.
        """
        if self.ranking:
            return frames.confusion(*self.confused().cells(list(self.class_ap)))
        return frames.character_confusions(self.character_confusions)

    @property
    def per_slice(self) -> "DataFrame":
        if not self.slices:
            raise NotApplicableError(
                "The images are in no groups. Pass slices=, as docs/breakdowns.md shows."
            )
        return frames.per_slice(records.slices(self))

    @property
    def per_shape(self) -> "DataFrame":
        return frames.per_shape(self.scene, self.explained, self.protocol.rules)

    @property
    def per_cutoff(self) -> "DataFrame":
        return frames.per_cutoff(self.curve, self.class_curves)

    def to_dict(
        self,
        *,
        per_image: bool = False,
        curves: bool = False,
        per_class: bool = False,
        confusion: bool = False,
        slices: bool = True,
    ) -> dict[str, Any]:
        """As `harness score --json` prints it."""
        record: dict[str, Any] = {"signature": self.signature, "metrics": self.metrics}
        if self.ranking:
            record["per_class"] = self.class_ap
        if per_class and self.ranking:
            record["class_table"] = self.class_rows
        if slices and self.slices:
            record["slices"] = records.slices(self)
        if per_image:
            record["per_image"] = dict(zip(self.scene.images, self.image_counts.tolist(), strict=True))
        return (
            record | (records.confusion(self) if confusion else {}) | (records.curves(self) if curves else {})
        )


def evaluate(scene: Scene, protocols: list[Protocol], *, once: bool = False) -> list[Result]:
    """Scores the scene under each protocol, measuring its geometry once. `once` is as for `ledgers`."""
    for protocol in protocols:
        if reason := obstacle(scene, protocol.rules):
            raise NotApplicableError(f"{protocol.name} does not apply: {reason}.")
    if scene.with_near_misses and any(protocol.rules.rounds_scores for protocol in protocols):
        scene, protocols = scene.with_near_misses, [each.at_least(scene.min_score) for each in protocols]
    done = ledgers(scene, [protocol.rules for protocol in protocols], once=once)
    return [Result(scene, protocol, ledger) for protocol, ledger in zip(protocols, done, strict=True)]
