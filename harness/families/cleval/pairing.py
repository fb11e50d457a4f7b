"""CLEval's geometry: the character centres, who holds them, and which shapes match."""

from dataclasses import dataclass, replace

import numpy as np

from harness.arrays import Bools, Floats, Ints, flags
from harness.families import texts
from harness.families.cleval.rules import ClevalRules
from harness.overlap.centres import Centres, along_polygons, along_quads
from harness.overlap.cutting import trim_where_undecided
from harness.overlap.outlines import Outlines
from harness.overlap.scene import Scene, View
from harness.overlap.shares import Shares
from harness.shapes import DONT_CARE

EPSILON = 1e-5
MOST_GUESSED_CHARACTERS = 10
NO_RATIO = 1e5
# Detection and end to end pair alike, so a scene keeps the pairings of as many revisions as there are.
PAIRINGS_KEPT = 3


@dataclass(frozen=True, eq=False)
class Pairing:
    points: Centres
    shares: Shares
    live: Bools
    excused: Floats
    """For each pair of `shares`, like the next two: the share that counts towards ignoring its prediction."""
    holds: Bools
    linked: Bools
    matches: tuple[Ints, Ints]
    holdings: tuple[Ints, Ints]
    """The centres that the matches hold, as (match, centre)."""
    guessed: Ints
    """The characters that each false alarm costs in detection."""


def paired(scene: Scene, rules: ClevalRules) -> Pairing:
    kept: dict[ClevalRules, Pairing] = scene.kept("cleval pairings", dict)
    rules = replace(rules, end_to_end=False, spaces="counted", word_order="file", tie_drops="word")
    if rules not in kept:
        if len(kept) == PAIRINGS_KEPT:
            del kept[next(iter(kept))]
        kept[rules] = _pairing(scene, rules)
    return kept[rules]


def _pairing(scene: Scene, rules: ClevalRules) -> Pairing:
    polygons, points = scene.traits.polygons, centres(scene, rules)
    shares = _shares(_as_scored(scene), rules)
    holder, centre = points.held_by(shares.pred_regions, shares.gt, shares.pred, strictly=polygons)
    holds = flags(holder, len(shares.gt))
    live, excused, linked, matched = _matches(shares, ~scene.gt.ignored, holds, rules)
    holdings = (np.cumsum(matched) - 1)[holder[matched[holder]]], centre[matched[holder]]

    false_alarms = np.flatnonzero(live & ~shares.preds_in(matched))
    guessed = np.zeros(len(live), np.int64)
    ratio = _shape_ratio(_as_scored(scene).outlines[1], false_alarms, polygons, rules)
    guessed[false_alarms] = _guess_characters(1 / (EPSILON + ratio))
    matches = shares.gt[matched], shares.pred[matched]
    return Pairing(points, shares, live, excused, holds, linked, matches, holdings, guessed)


def centres(scene: Scene, rules: ClevalRules) -> Centres:
    outlines, polygons = _as_scored(scene).outlines[0], scene.traits.polygons
    count = texts.lengths(texts.of_side(scene, "gt", rules.case))
    dont_cares = np.flatnonzero(scene.gt.ignored)
    count[dont_cares] = _dont_care_lengths(outlines, dont_cares, polygons, rules)
    if polygons:
        return along_polygons(outlines, count)
    if rules.vertical == "w/h<0.5":
        return along_quads(outlines, count, _quad_ratio(outlines, "w/h") < 0.5)
    return along_quads(
        outlines, count, _quad_ratio(outlines, "2020" if rules.vertical == "2020" else "h/w") >= 2
    )


def readings_of(scene: Scene, rules: ClevalRules) -> list[str]:
    """The scorers stretch a predicted ### to the length of a don't-care of its shape."""
    readings = list(texts.of_side(scene, "pred", rules.case))
    if DONT_CARE in readings:
        rows = np.flatnonzero([text == DONT_CARE for text in readings])
        guessed = _dont_care_lengths(_as_scored(scene).outlines[1], rows, scene.traits.polygons, rules)
        for row, length in zip(rows.tolist(), guessed.tolist(), strict=True):
            readings[row] = "#" * length
    return readings


def _as_scored(scene: Scene) -> Scene:
    return scene.with_fourth_vertices if scene.traits.polygons else scene


def _shares(scene: Scene, rules: ClevalRules) -> Shares:
    as_scorer: View = "buffer" if scene.traits.polygons else "shoelace"
    shares = scene.shares(as_scorer if rules.crossing == "scorer" else "even-odd")
    return trim_where_undecided(shares, scene.gt, rules.threshold)


def _matches(
    shares: Shares, words: Bools, holds: Bools, rules: ClevalRules
) -> tuple[Bools, Floats, Bools, Bools]:
    """The live predictions; for each pair, its share towards ignoring, whether linked, and whether it matches."""
    word = words[shares.gt]
    stored = np.float32 if rules.shares == "single" else np.float64
    share, threshold = shares.of_pred.astype(stored).astype(float), float(stored(rules.threshold))
    passes = np.greater if rules.ignoring == "above" else np.greater_equal
    spread = shares.sum_per_pred(share * (~word & holds)).astype(stored)
    live = ~(shares.preds_in(~word & passes(share, threshold)) | passes(spread, threshold))

    linked = holds & (share >= threshold)
    held = holds & word & live[shares.pred]
    split = shares.partners(held & linked)[0] > 1
    # The code of 2023 compares this one sum in double precision.
    merged = (shares.partners(held)[1] > 1) & (
        shares.sum_per_pred(share * held)[shares.pred] >= rules.threshold
    )
    excused = np.maximum(share, spread[shares.pred]).clip(max=1)
    return live, excused, linked, held & (shares.exclusive(linked) | (linked & split) | merged)


def _shape_ratio(outlines: Outlines, rows: Ints, polygons: bool, rules: ClevalRules) -> Floats:
    ratio = _quad_ratio(outlines, rules.shape_ratio)[rows]
    polygon = polygons | (outlines.written.count[rows] != 4)
    if rules.polygon_ratio == "none":
        ratio[polygon] = NO_RATIO
    else:
        short, long = outlines.rectangle_sides(rows[polygon]) + EPSILON
        ratio[polygon] = short / long
    return ratio


def _quad_ratio(outlines: Outlines, formula: str) -> Floats:
    # The code of June 2020 measured the top side in place of the left one.
    left = outlines.distance(1, 2) if formula == "2020" else outlines.distance(4, 1)
    width = (outlines.distance(1, 2) + outlines.distance(3, 4)) / 2 + EPSILON
    height = (outlines.distance(2, 3) + left) / 2 + EPSILON
    return height / width if formula == "h/w" else width / height


def _dont_care_lengths(outlines: Outlines, rows: Ints, polygons: bool, rules: ClevalRules) -> Ints:
    ratio = _shape_ratio(outlines, rows, polygons, rules)
    return _guess_characters(np.maximum(ratio, 1 / ratio))


def _guess_characters(elongation: Floats) -> Ints:
    return np.minimum(np.rint(0.5 + elongation), MOST_GUESSED_CHARACTERS).astype(np.int64)
