"""Leaderboard columns whose score cut-off was chosen on the test set."""

from collections.abc import Mapping

from harness.compare.scorecard import Scorecard
from harness.rules.protocol import Protocol
from harness.summarise.result import Result, evaluate

MARK = " (tuned)"
WARNING = f"Columns marked{MARK} have a score cut-off that was tuned on the test set, which flatters them."


def at_best_cutoff(result: Result, asked: Protocol) -> Result:
    """Unless the protocol states a cut-off, or there are no scores to cut at."""
    if asked.rules.min_score is not None or not result.has_scores:
        return result
    best = result.best_cutoff
    return evaluate(result.scene, [result.protocol.at_least(best["cutoff"])])[0] if best else result


def mark_as_tuned(card: Scorecard, asked: Mapping[str, Protocol], tuned: Mapping[str, Result]) -> None:
    """Each model has a cut-off of its own, so the signatures say `best` and the card gives the number."""
    cutoffs = []
    for name in [name for name in tuned if name in card["results"]]:
        record, cutoff = card["results"][name], tuned[name].protocol.rules.min_score
        if asked[name].rules.min_score is None:
            slices = [each for groups in record.get("slices", {}).values() for each in groups.values()]
            for each in (record, *slices):
                terms = each["signature"].split(" ")
                each["signature"] = " ".join([terms[0], "min-score=best", *terms[2:]])
            cutoffs.append(f"{'none' if cutoff is None else cutoff} for {name.removesuffix(MARK)}")
    if tuned:
        card["notices"].append(WARNING)
    if cutoffs:
        card["notices"].append(f"Best cut-offs: {'; '.join(cutoffs)}.")
