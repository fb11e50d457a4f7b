"""PopEval: words and the predictions that touch them cancel their shared characters."""

import heapq
from collections import defaultdict

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from harness.arrays import Bools, Ints, count_by, flags, run_starts
from harness.families import texts
from harness.families.levels import without_spaces
from harness.families.popeval.rules import Because, PopEvalRules
from harness.families.text_reasons import Excused, Telling, explained
from harness.match.ledger import Ledger, text_ledger
from harness.overlap.scene import Scene
from harness.overlap.shares import Shares


def match(scene: Scene, rules: PopEvalRules) -> Ledger:
    shares, words = scene.shares("hull"), ~scene.gt.ignored
    live = ~shares.preds_in(~words[shares.gt] & (shares.of_pred > rules.dont_care))
    truth, readings = texts.of_side(scene, "gt", rules.case), texts.of_side(scene, "pred", rules.case)
    if rules.spaces == "free":
        truth, readings = without_spaces(truth), without_spaces(readings)

    pairs = np.flatnonzero(words[shares.gt] & live[shares.pred])
    both = texts.pick(truth, shares.gt[pairs]), texts.pick(readings, shares.pred[pairs])
    # Their longest common subsequence is empty just where they share no character.
    pairs = pairs[cpdist(*both, scorer=LCSseq.similarity) > 0]
    pairs = pairs[_touching(scene, shares, pairs)]
    alone = shares.exclusive(flags(pairs, len(shares.gt)))[pairs]

    gt_left, pred_left = list(truth), list(readings)
    for word, pred in zip(shares.gt[pairs[alone]].tolist(), shares.pred[pairs[alone]].tolist(), strict=True):
        gt_left[word], pred_left[pred] = _cancel(truth[word], readings[pred])
    used = np.concatenate([pairs[alone], _cancel_in_turn(scene, shares, pairs[~alone], gt_left, pred_left)])

    gt, pred = shares.gt[used], shares.pred[used]
    totals = texts.lengths(truth), texts.lengths(readings)
    left = texts.lengths(gt_left), texts.lengths(pred_left)
    credits = (totals[0] - left[0]).astype(float), (totals[1] - left[1]).astype(float)

    def tell(telling: Telling) -> None:
        telling.ignored(Excused.ON_DONT_CARE, shares.of_pred)
        sharing = telling.flagged(pairs)
        cases = (Because.USED_UP, sharing, np.nan), (Because.NOTHING_SHARED, True, np.nan)
        telling.unmatched(*cases, fits=sharing, near=sharing)
        wrong, cancelled = left[0][shares.gt] + left[1][shares.pred] > 0, credits[0][shares.gt]
        telling.matched((Because.MISREAD, wrong, cancelled), (Because.CANCELLED, True, cancelled))
        telling.grouped(
            (Because.SPLIT, count_by(gt, len(words))), (Because.MERGED, count_by(pred, len(live)))
        )

    ledger = text_ledger(words, live, (gt, pred), credits, totals, misread=left[0][gt] + left[1][pred] > 0)
    return explained(ledger, shares, rules, tell)


def _touching(scene: Scene, shares: Shares, pairs: Ints) -> Bools:
    import shapely

    touching = shares.area[pairs] > 0
    unsure = pairs[~touching]
    gt, pred = scene.outlines
    touching[~touching] = shapely.intersects(gt.hulls(shares.gt[unsure]), pred.hulls(shares.pred[unsure]))
    return touching


def _cancel(word: str, reading: str) -> tuple[str, str]:
    if word == reading:
        return "", ""
    missed = ""
    for character in word:
        if character in reading:
            reading = reading.replace(character, "", 1)
        else:
            missed += character
    return missed, reading


def _cancel_in_turn(
    scene: Scene, shares: Shares, pairs: Ints, gt_left: list[str], pred_left: list[str]
) -> Ints:
    """Words with one candidate go before those with several, and the nearest to the origin first."""
    import shapely

    rows = shares.gt[pairs][run_starts(shares.gt[pairs])]
    x, y = shapely.get_coordinates(shapely.point_on_surface(scene.outlines[0].hulls(rows))).T
    distance = dict(zip(rows.tolist(), np.sqrt(x * x + y * y).tolist(), strict=True))
    candidates: defaultdict[int, dict[int, tuple[float, int]]] = defaultdict(dict)
    suitors = defaultdict(list)
    columns = pairs, shares.gt[pairs], shares.pred[pairs], shares.of_gt[pairs]
    for pair, word, pred, covered in zip(*(column.tolist() for column in columns), strict=True):
        candidates[word][pred] = covered, pair
        suitors[pred].append(word)

    queue = [(len(options) > 1, distance[word], word) for word, options in candidates.items()]
    heapq.heapify(queue)
    used = []
    while queue:
        several, _, word = heapq.heappop(queue)
        options = candidates[word]
        if not options or several != (len(options) > 1):
            continue
        best = max(options.values())[0]
        for pred in (
            [pred for pred, (covered, _) in options.items() if covered == best] if several else [*options]
        ):
            before = pred_left[pred]
            gt_left[word], pred_left[pred] = _cancel(gt_left[word], before)
            pair = options.pop(pred)[1]
            if pred_left[pred] != before:
                used.append(pair)
            remaining = set(pred_left[pred])
            for other in suitors[pred] if not remaining or remaining != set(before) else ():
                if (
                    other != word
                    and remaining.isdisjoint(gt_left[other])
                    and candidates[other].pop(pred, None)
                ):
                    heapq.heappush(queue, (len(candidates[other]) > 1, distance[other], other))
        if not options or not gt_left[word]:
            options.clear()
            continue
        wanted = set(gt_left[word])
        candidates[word] = {
            pred: option for pred, option in options.items() if not wanted.isdisjoint(pred_left[pred])
        }
        heapq.heappush(queue, (len(candidates[word]) > 1, distance[word], word))
    return np.array(used, np.int64)
