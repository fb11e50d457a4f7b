"""Which characters are read as which."""

from collections import Counter

from harness.arrays import count_by
from harness.families.texts import cased
from harness.match.ledger import Ledger, Outcome
from harness.overlap.scene import Scene
from harness.rules.family import Rules
from harness.rules.protocol import rule_values
from harness.summarise.reasons import compared_labels


def character_confusions(scene: Scene, ledger: Ledger, rules: Rules) -> list[tuple[str, str, int]]:
    """Truth, reading and count, commonest first. An empty reading is a lost character, and an empty truth an extra one.

    Only misread one-to-one matches count: in a split or a merge, the texts do not say which characters belong together.
    """
    from rapidfuzz.distance import Levenshtein

    gt, pred = ledger.match_gt, ledger.match_pred
    alone = (count_by(gt, len(scene.gt))[gt] == 1) & (count_by(pred, len(scene.pred))[pred] == 1)
    misread = alone & (ledger.gt.outcome[gt] == Outcome.MISREAD)
    folded = rule_values(rules).get("case") == "fold"
    words, readings = (
        cased([labels[row] for row in rows[misread].tolist()], "fold" if folded else "keep")
        for labels, rows in zip(compared_labels(scene, rules), (gt, pred), strict=True)
    )
    edits = Counter(
        ("" if edit == "insert" else word[at], "" if edit == "delete" else reading[to])
        for word, reading in rules.aligned_texts(scene, ledger) or zip(words, readings, strict=True)
        for edit, at, to, *_ in Levenshtein.editops(word, reading).as_list()
    )
    return [(*pair, count) for pair, count in sorted(edits.items(), key=lambda item: (-item[1], item[0]))]
