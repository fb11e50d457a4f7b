"""What must hold under every protocol, on seeded made-up scenes."""

import pickle

import numpy as np
import pytest
from scenes import scene_for

import harness
from harness.match import engine
from harness.match.ledger import Outcome
from harness.rules.presets import PRESETS

VARIANTS = [
    "iou-crw:lexicon=weak",
    "cleval-e2e:spaces=free",
    "units-e2e:lexicon=generic",
    "cleval-e2e:lexicon=generic",
    "voc12:matching=best-free,limit=2",
]
LEXICONS = {"weak": ["OPEN", "SALE", "OF"], "generic": ["PARKING", "STOP"]}
SEEDS = range(3)
pytestmark = pytest.mark.parametrize("protocol", [*PRESETS, *VARIANTS])


def score(gt, pred, protocol, **options):
    return harness.score(gt, pred, protocol, lexicons=LEXICONS, **options)


def everything(result):
    return result.to_dict(per_image=True), result.notices, result.per_shape.to_csv()


def test_image_order_changes_nothing(protocol):
    for seed in SEEDS:
        gt, pred = scene_for(protocol, seed)
        backwards = (
            dict(reversed(gt.items())),
            dict(sorted(pred.items(), key=lambda item: str(item[0])[::-1])),
        )
        assert everything(score(*backwards, protocol)) == everything(score(gt, pred, protocol))


def test_batches_and_workers_give_the_batch_result(protocol):
    for seed in SEEDS:
        gt, pred = scene_for(protocol, seed)
        workers = [harness.Evaluator(protocol, lexicons=LEXICONS) for _ in range(3)]
        for turn, batch in enumerate(np.array_split(np.random.default_rng(seed).permutation(list(gt)), 4)):
            workers[turn % 2].update(
                *({image: side[image] for image in batch.tolist()} for side in (gt, pred))
            )
        merged = workers[2].merge(*(pickle.loads(pickle.dumps(worker)) for worker in workers[:2]))
        assert everything(merged.compute()) == everything(score(gt, pred, protocol))


def test_shards_change_nothing(protocol, monkeypatch):
    for seed in SEEDS:
        gt, pred = scene_for(protocol, seed)
        whole = everything(score(gt, pred, protocol))
        with monkeypatch.context() as patch:
            patch.setattr(engine, "VERTICES_PER_PART", 25)
            patch.setattr(engine, "MOST_VERTICES_KEPT", 25)
            assert everything(score(gt, pred, protocol)) == whole


def test_no_predictions_earn_nothing(protocol):
    gt, _ = scene_for(protocol, 1)
    result = score(gt, {}, protocol)
    assert result.value == (1 if result.protocol.rules.lower_is_better else 0)


def test_an_empty_ground_truth_gives_no_credit(protocol):
    gt, pred = scene_for(protocol, 1)
    if harness.protocol(protocol).rules.kind == "words":
        empty = {image: {"texts": [text], "ignore": [True]} for image, text in gt.items()}
    else:
        empty = {image: {"boxes": [], "neg_category_ids": []} for image in gt}
    assert not score(empty, pred, protocol).value


def test_the_curve_is_what_each_cut_off_gives(protocol):
    gt, pred = scene_for(protocol, 4)
    if harness.protocol(protocol).rules.kind == "words":
        pred = {image: {"texts": [text], "scores": [len(text) / 10]} for image, text in pred.items()}
    curve = score(gt, pred, protocol).curve
    assert len(curve.cutoff) == len({value for record in pred.values() for value in record["scores"]})
    for cutoff, recall, precision in zip(curve.cutoff, curve.recall, curve.precision, strict=True):
        totals = score(gt, pred, protocol, min_score=cutoff).image_counts.sum(axis=0)
        assert (recall, precision) == pytest.approx(np.maximum(totals[::2], 0) / np.maximum(totals[1::2], 1))


def test_no_reason_contradicts_its_outcome(protocol):
    for seed in SEEDS:
        result = score(*scene_for(protocol, seed), protocol)
        allowed = {reason.label: reason.outcomes for reason in result.protocol.rules.reasons}
        table = result.per_shape
        for row in table.itertuples() if allowed else ():
            outcome = Outcome[row.outcome.upper().replace(" ", "_")]
            assert outcome in (allowed | {"dropped": [Outcome.DROPPED]}).get(row.reason, ()), row
            assert row.why.endswith(".") and "nan" not in row.why.split(), row
        partners = table.loc[table.partner.dropna()]
        assert partners.image.tolist() == table.image[table.partner.notna()].tolist()
