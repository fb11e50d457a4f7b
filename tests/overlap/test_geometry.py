"""The array geometry against shapely."""

from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import object_scene

import harness
from harness.match import engine
from harness.overlap import pairs
from harness.overlap.regions import Regions


def iou(gt_outlines, pred_outlines, protocol="siou:iou=0"):
    """Of each two outlines: at threshold 0, `siou` credits any pair with its IoU."""
    gt, pred = ([{"polygons": [outline]} for outline in side] for side in (gt_outlines, pred_outlines))
    return harness.score(gt, pred, protocol).image_counts[:, 0]


def star(random, vertices):
    angles = np.sort(random.uniform(0, 2 * np.pi, vertices))[:: random.choice([1, -1])]
    return random.uniform(5, 50, (vertices, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])


@pytest.mark.parametrize("vertices", [3, 4, 7, 30, 120])
@pytest.mark.parametrize(("offset", "grid"), [(0, 1), (0, 10), (-50, 1e-6), (1e6, 1e-3)])
def test_iou_of_convex_and_concave_polygons(vertices, offset, grid):
    random = np.random.default_rng(vertices)
    outlines = [
        np.round((star(random, vertices) + random.uniform(0, 30, 2)) / grid) * grid + offset
        for _ in range(120)
    ]
    a, b = (
        shapely.make_valid([shapely.Polygon(each) for each in half])
        for half in (outlines[:60], outlines[60:])
    )
    simple = shapely.is_valid([shapely.Polygon(each) for each in outlines]).reshape(2, -1).all(axis=0)
    shared = shapely.area(shapely.intersection(a[simple], b[simple]))
    want = shared / (shapely.area(a[simple]) + shapely.area(b[simple]) - shared)
    got = iou(outlines[:60], outlines[60:])
    np.testing.assert_allclose(got[simple], want, rtol=0, atol=1e-9)
    assert ((got >= 0) & (got <= 1)).all()


corner = st.tuples(st.integers(0, 6), st.integers(0, 6))


@settings(max_examples=150)
@given(st.lists(corner, min_size=1, max_size=7))
def test_any_outline_covers_what_the_even_odd_rule_fills(points):
    """The fan of triangles from one vertex covers a point an odd number of times exactly where the outline does."""
    filled = shapely.Polygon()
    for b, c in pairwise(points[1:]):
        if (triangle := shapely.Polygon([points[0], b, c])).area:
            filled = shapely.symmetric_difference(filled, triangle, grid_size=1e-9).buffer(0)
    window = [(1, 0), (7, 1), (5, 7), (0, 5)]
    shared = filled.intersection(shapely.Polygon(window)).area
    assert iou([window], [points])[0] == pytest.approx(
        shared / (filled.area + shapely.Polygon(window).area - shared), abs=1e-7
    )


def test_exactly_one_half_is_not_above_one_half():
    whole = [[(0, 0), (6 * k, 2 * k), (6 * k + 1, 2 * k + 7), (1, 7)] for k in range(1, 200)]
    halves = [[(0, 0), (3 * k, k), (3 * k + 1, k + 7), (1, 7)] for k in range(1, 200)]
    assert (iou(whole, halves) == 0.5).all()
    assert not iou(whole, halves, "iou").any()


def test_a_bow_tie_is_a_perfect_match_only_in_the_scorers_way():
    word, bow_tie = [(0, 0), (40, 0), (40, 10), (0, 10)], [(0, 0), (40, 10), (40, 0), (0, 10)]
    assert iou([word], [bow_tie]) == 0.5
    assert iou([word], [bow_tie], "siou:crossing=scorer") == 1


@pytest.mark.parametrize("neighbours", [1, 3, 9])
def test_tightness_among_overlapping_neighbours(neighbours):
    random = np.random.default_rng(neighbours)
    square = np.array([(0, 0), (40, 0), (40, 40), (0, 40)])
    for _ in range(30):
        found = square + random.integers(-5, 6, (4, 2))
        others = [
            (square + random.integers(-9, 10, (4, 2)))[:: random.choice([1, -1])]
            + random.integers(-45, 45, 2)
            for _ in range(neighbours)
        ]
        gt = [{"polygons": [square, *others], "texts": ["word"] + ["###"] * neighbours}]
        got = harness.score(gt, [{"polygons": [found]}], "tiou:dont_care=1").image_counts[0, 2]
        word, pred = shapely.Polygon(square), shapely.Polygon(found)
        stray = ((pred - word) & shapely.union_all(shapely.polygons(others))).area / pred.area
        assert got == pytest.approx(
            (word & pred).area / (word | pred).area * (1 if stray <= 0.01 else 1 - stray), abs=1e-9
        )


def test_points_in_polygons():
    random = np.random.default_rng(0)
    outlines = [star(random, 9) for _ in range(50)]
    outlines = [outline for outline in outlines if shapely.Polygon(outline).is_valid]
    regions = Regions.of_outlines(np.vstack(outlines), np.arange(len(outlines) + 1) * 9)
    rows, (x, y) = random.integers(len(outlines), size=5000), random.uniform(-50, 50, (2, 5000))
    want = shapely.contains_xy(shapely.polygons(outlines)[rows], x, y)
    assert 0 < want.sum() < 5000
    assert (regions.hold(rows, x, y) == want).all()


def test_a_dense_page_is_indexed_and_scores_the_same(monkeypatch):
    random = np.random.default_rng(0)
    low = random.integers(0, 600, (2, 500, 2))
    gt, pred = ([{"boxes": np.hstack([side, side + 30]), "texts": ["word"] * 500}] for side in low)
    indexed = harness.score(gt, pred, "cleval").metrics
    monkeypatch.setattr(pairs, "INDEXED_GROUP", 10**9)
    assert harness.score(gt, pred, "cleval").metrics == indexed
    assert indexed["splits"] > 0


def test_a_pile_of_shapes_is_refused(monkeypatch):
    monkeypatch.setattr(pairs, "MAX_PAIRS", 10_000)
    pile = [{"boxes": [[0, 0, 10, 10]] * 300}]
    with pytest.raises(harness.InputError, match="pairs of shapes overlap"):
        harness.score(pile, pile, "iou")


def test_a_crowded_set_is_matched_in_parts_that_stay_within_the_limit(monkeypatch):
    gt, pred = object_scene(0, images=60)
    whole = harness.score(gt, pred, "coco")
    monkeypatch.setattr(pairs, "MAX_PAIRS", len(whole.ledger.match_gt) // 2)
    monkeypatch.setattr(engine, "VERTICES_PER_PART", 100)
    assert harness.score(gt, pred, "coco").metrics == whole.metrics


def page(words, shift=0):
    low = np.column_stack([np.arange(words) % 100 * 60, np.arange(words) // 100 * 30]) + shift
    return np.hstack([low, np.add(low, [50, 20])])


@pytest.mark.parametrize(("squeeze", "hmean"), [(1, 1), (0.8, 0)])
def test_tedeval_takes_one_box_over_a_whole_page(squeeze, hmean):
    """Its test of lying on one line passes lines that are more than half a word's width apart."""
    gt = [{"boxes": page(20_000) * [1, squeeze, 1, squeeze], "texts": ["word"] * 20_000}]
    assert harness.score(gt, [{"boxes": [[0, 0, 6000, 6000 * squeeze]]}], "tedeval").value == hmean


def test_the_diagnosis_tries_no_guess_that_would_pile_up_a_dense_page(monkeypatch):
    found, within_limit = [], pairs.within_limit

    def counted(blocks, size):
        return within_limit(blocks, lambda block: found.append(size(block)) or found[-1])

    monkeypatch.setattr(pairs, "within_limit", counted)
    result = harness.score([{"boxes": page(5000)}], [{"boxes": page(5000, shift=12)}], "iou")
    assert result.notices[-1].startswith("iou is only 0.00.")
    assert 0 < sum(found) < 100_000


@pytest.mark.parametrize(
    ("protocol", "gt", "pred"),
    [
        ("tedeval", {"boxes": [[0, 0, 50, 20]], "texts": ["word"]}, {"boxes": [[0, 0, 50, 20]] * 4000}),
        (
            "cleval",
            {"boxes": [*page(3000), [0, 0, 6000, 6000]], "texts": ["word"] * 3000 + ["###"]},
            {"boxes": page(1)},
        ),
        ("iou", {"boxes": page(1)}, {"polygons": np.random.default_rng(0).integers(0, 999, (1, 3000, 2))}),
    ],
)
def test_shapes_that_would_take_minutes_are_refused(protocol, gt, pred):
    with pytest.raises(harness.InputError, match="past the limit"):
        harness.score([gt], [pred], protocol)
