"""Two protocols of one family: the causes are the rules that differ, switched one at a time."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from harness.arrays import Floats
from harness.compare.audit.account import Cause, culprits, images_behind, largest_first
from harness.compare.audit.across import with_negative_shapes
from harness.compare.audit.attribution import Attribution, ratio_parts
from harness.families.objects.hits import queue, shared_out
from harness.match.engine import ledgers
from harness.match.ledger import Outcome
from harness.rules.family import Rules, Settings
from harness.rules.presets import family_of
from harness.rules.protocol import differences
from harness.summarise.result import Result


def causes_within(a: Result, b: Result) -> tuple[str, list[Cause]]:
    """The method and the causes. The walk starts at the plainer protocol, so A and B can swap places."""
    first, last = sorted((a, b), key=_plainness)
    steps = _switches(first.protocol.rules, last.protocol.rules)
    if not steps:
        return "The two protocols have the same rules.", []
    stakes = _stakes(first) if first.ranking else None
    results, causes = {"a": _over_all_levels(a), "b": _over_all_levels(b)}, []
    for (name, changed), ends in zip(steps.items(), pairwise(_walk(first, last, steps)), strict=True):
        before, after = ends if first is a else ends[::-1]
        values = {
            rule: {end: getattr(r.protocol.rules, rule) for end, r in results.items()} for rule in changed
        }
        meaning = _about(a.protocol.rules, list(changed)[-1])
        if stakes:
            cause = _change_in_ap(name, meaning, (before, after), stakes, results)
        else:
            cause = Attribution.between(before, after).cause(name, meaning, None, results)
        if "floor" in changed:
            cause = with_negative_shapes(cause, results)
        causes.append(replace(cause, details=cause.details | {"rules": values}))
    if len(steps) == 1:
        return "One rule differs, so it carries the whole gap.", causes
    return (
        f"The rules are switched one at a time from {first.protocol.name} to {last.protocol.name}, "
        f"in this order: {'; '.join(steps)}."
    ), causes


def _switches(before: Rules, after: Rules) -> dict[str, Settings]:
    """The rules that differ, with their values in `after`, in order. Those that share a name go together."""
    changed, names = differences(before, after), before.causes
    named: dict[str, Settings] = {}
    for rule in [*(rule for rule in changed if rule not in names), *names]:
        if rule in changed:
            named.setdefault(names.get(rule, rule.replace("_", " ")), {})[rule] = changed[rule]
    return named


def _about(rules: Rules, rule: str) -> str:
    meaning = rules.about(rule)
    return f"{meaning[0].upper()}{meaning[1:]}.".replace("`", "")


def _plainness(result: Result) -> tuple[Any, ...]:
    protocol = result.protocol
    has_lexicon = getattr(protocol.rules, "lexicon", "none") != "none"
    preset = list(family_of(protocol.preset).presets).index(protocol.preset)
    return protocol.rules.reads_text, has_lexicon, preset, len(protocol.departures), protocol.name


def _walk(first: Result, last: Result, steps: dict[str, Settings]) -> list[Result]:
    """The result before the first switch and after each. Only rules that can change a match cost one."""
    scene, path = first.scene, [first.protocol.rules]
    matched_as = list(path)
    for changed in steps.values():
        path.append(replace(path[-1], **changed))
        matters = any(path[-1].can_change_matches(rule, scene) for rule in changed)
        matched_as.append(path[-1] if matters else matched_as[-1])
    known = {matched_as[-1]: last.ledger, matched_as[0]: first.ledger}
    needed = [rules for rules in dict.fromkeys(matched_as) if rules not in known]
    known |= zip(needed, ledgers(scene, needed) if needed else [], strict=True)
    between = zip(path[1:-1], matched_as[1:-1], strict=True)
    return [
        first,
        *(Result(scene, replace(first.protocol, rules=own), known[key]) for own, key in between),
        last,
    ]


def _over_all_levels(result: Result) -> Result:
    """For showing shapes: a box's credit is the share of the IoU thresholds at which it is a hit."""
    if not result.ranking:
        return result
    pred = replace(result.ledger.pred, credit=_shares_of_levels(result)[0])
    return replace(result, ledger=replace(result.ledger, pred=pred))


def _stakes(result: Result) -> tuple[Floats, Floats]:
    return queue(result.scene, "file").stakes(result.ledger.pred.credit, result.ledger.pred.weight)


def _change_in_ap(
    name: str,
    meaning: str,
    ends: tuple[Result, Result],
    stakes: tuple[Floats, Floats],
    results: dict[str, Result],
) -> Cause:
    """Exact by class. AP is no sum over shapes, so a class's part is shared out by what each has at stake."""
    scene, (before, after) = ends[0].scene, ends
    by_class = ratio_parts(*map(_class_columns, ends))
    pred_weight = np.zeros(len(scene.pred))
    if before.ledger is not after.ledger:
        for stake, old, new in zip(stakes, _shares_of_levels(before), _shares_of_levels(after), strict=True):
            pred_weight += stake * np.abs(new - old)
    elif before.ranking and after.ranking:
        moved = before.ranking.order[before.ranking.order != after.ranking.order]
        pred_weight[moved] = (stakes[0] * before.ledger.pred.credit)[moved]
    gt_weight = np.abs(after.ledger.gt.weight - before.ledger.gt.weight)
    rows = np.flatnonzero(gt_weight), np.flatnonzero(pred_weight)
    labels = [scene.gt.codes[rows[0]], scene.pred.codes[rows[1]]]
    amounts = shared_out(by_class, labels, [gt_weight[rows[0]], pred_weight[rows[1]]])
    shapes = {
        side: culprits(side, own[parts != 0], parts[parts != 0], **results)
        for side, own, parts in zip(("gt", "pred"), rows, amounts, strict=True)
    }
    amount = (after.value or 0.0) - (before.value or 0.0)
    classes = largest_first(scene.gt.labels, by_class)
    return Cause(name, meaning, amount, images_behind(shapes), shapes, {"classes": classes})


def _class_columns(result: Result) -> tuple[Floats, Floats]:
    assert result.ranking
    ap = result.ranking.ap[:, 0].mean(axis=1)
    return np.nan_to_num(ap), 1.0 * ~np.isnan(ap)


def _shares_of_levels(result: Result) -> tuple[Floats, Floats]:
    """For each prediction, the share of the IoU thresholds at which it is a hit, and a false alarm."""
    levels = result.ledger.levels
    assert levels
    hit, alarm = np.zeros(len(levels.pred_counted)), levels.pred_counted[:, 0].astype(np.float64)
    hit[levels.rows] = (levels.outcome[:, 0] == Outcome.MATCHED.value).mean(axis=1)
    alarm[levels.rows] = (levels.outcome[:, 0] == Outcome.FALSE_ALARM.value).mean(axis=1)
    return hit, alarm
