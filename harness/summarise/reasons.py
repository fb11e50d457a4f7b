"""The ledger's reasons in their family's words."""

import re
from typing import NamedTuple

import numpy as np

from harness.arrays import Floats, Ints
from harness.match.engine import ledgers
from harness.match.ledger import Entries, Ledger, Outcome
from harness.overlap.scene import Scene
from harness.rules.family import Rules

RULE_SLOT = re.compile(r"\{(?!(?:measured|own|partner)\b)(\w+):?([^}]*)\}")


class Told(NamedTuple):
    """One side, row for row. Where a family records no reason, `reason` and `why` are empty."""

    reason: list[str]
    why: list[str]
    """A sentence."""
    partner: Ints
    """A row of the other side, or -1."""
    measured: Floats


def with_reasons(scene: Scene, ledger: Ledger, rules: Rules) -> Ledger:
    """A plain score does not stop to record reasons, so the first question about them matches once more."""
    if ledger.gt.reason is not None or not rules.reasons:
        return ledger
    return ledgers(scene, [rules], reasons=True)[0]


def compared_labels(scene: Scene, rules: Rules) -> tuple[list[str], list[str]]:
    """Each row's class, or its text as the matcher saw it: in normal form, and corrected to any lexicon."""
    gt, pred = list(scene.gt.texts), list(scene.pred.texts)
    if part := rules.prepared(scene):
        for labels, rows, side in (
            (gt, part.gt_rows, part.scene.gt),
            (pred, part.pred_rows, part.scene.pred),
        ):
            for row, text in zip(rows.tolist(), side.texts, strict=True):
                labels[row] = text
    return gt, pred


def wordings(rules: Rules) -> list[str]:
    """Of `rules.reasons`, with the rules' values put in. The slots `measured`, `own` and `partner` are left."""
    return [
        RULE_SLOT.sub(lambda slot: format(getattr(rules, slot[1]), slot[2]), reason.wording)
        for reason in rules.reasons
    ]


def told(scene: Scene, ledger: Ledger, rules: Rules) -> tuple[Told, Told]:
    """The ground truth's and the predictions', from a ledger that has its reasons."""
    gt, pred = compared_labels(scene, rules)
    return _side(ledger.gt, rules, gt, pred), _side(ledger.pred, rules, pred, gt)


def _side(entries: Entries, rules: Rules, own: list[str], other: list[str]) -> Told:
    labels, sentences = [""] * len(own), [""] * len(own)
    for row in np.flatnonzero(entries.outcome == Outcome.DROPPED).tolist():
        labels[row], sentences[row] = "dropped", f"It is {rules.dropping}."
    if entries.reason is None or entries.partner is None or entries.measured is None:
        return Told(labels, sentences, np.full(len(own), -1), np.full(len(own), np.nan))
    other = [*other, ""]
    for code, (reason, wording) in enumerate(zip(rules.reasons, wordings(rules), strict=True), 1):
        rows, label = np.flatnonzero(entries.reason == code), reason.label
        columns = rows, entries.partner[rows], entries.measured[rows]
        for row, partner, measured in zip(*(column.tolist() for column in columns), strict=True):
            labels[row] = label
            sentences[row] = wording.format(measured=measured, own=own[row], partner=other[partner])
    return Told(labels, sentences, entries.partner, entries.measured)
