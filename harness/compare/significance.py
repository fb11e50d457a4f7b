"""Paired tests and rank agreement, from bootstrap draws."""

import numpy as np

from harness.arrays import Floats, Ints
from harness.summarise.intervals import LEVEL


def paired_p_values(values: Floats, draws: Floats, images: int, doubts: Floats) -> Floats:
    """For each two rows, the chance of so large a difference between equals, corrected for all pairs tested.

    This is the step-down max-t method. Unlike Holm's, it can still tell rows apart when the pairs
    outnumber the draws. `doubts` are the rows' `run_doubt`, for which a difference is discounted as in Welch's test.
    """
    first, second = np.triu_indices(len(values), 1)
    differences = draws[first] - draws[second]
    observed, spread = np.abs(values[first] - values[second]), differences.std(axis=1)
    spread = np.maximum(spread, 1e-8)  # The draws are rounded to this.
    statistic = observed / spread
    if doubts.any():
        statistic = _as_normal(statistic, _freedom(spread**2, doubts[first] + doubts[second]))
    noise = np.abs(differences - differences.mean(axis=1, keepdims=True)) / spread[:, None]
    order = np.argsort(statistic, kind="stable")
    beaten = np.maximum.accumulate(noise[order], axis=0) >= statistic[order, None]
    p = (beaten.sum(axis=1) + 1) / (draws.shape[1] + 1)
    table = np.ones((len(values), len(values)))
    table[first[order], second[order]] = np.maximum.accumulate(p[::-1])[::-1]
    # A bootstrap over a handful of images is overconfident. Winning on all of them is as sure as one can be.
    table = np.maximum(np.minimum(table, table.T), min(1, len(first) * 2.0 ** (1 - min(images, 99))))
    return np.where(np.abs(values[:, None] - values) < 1e-8, 1, table)


def widening(variance: float, doubt: float) -> float:
    """How much wider Student's interval is than the normal one, where part of the variance rests on few runs."""
    from scipy.special import ndtri, stdtrit

    return float(stdtrit(_freedom(variance, doubt), LEVEL / 2) / ndtri(LEVEL / 2))


def _freedom(variance: Floats | float, doubt: Floats | float) -> Floats:
    return np.clip(variance**2 / np.maximum(doubt, 1e-60), 1, 1e9)


def _as_normal(statistic: Floats, freedom: Floats) -> Floats:
    from scipy.special import ndtri, stdtr

    return -ndtri(stdtr(freedom, -statistic))


def ranks(values: Floats, p_values: Floats) -> tuple[Ints, Ints, Ints]:
    """Each row's rank, then the best and the worst rank that the tests leave open to it."""
    behind = values[:, None] < values - 1e-12
    surely_behind = behind & (p_values < LEVEL)
    return 1 + behind.sum(axis=1), 1 + surely_behind.sum(axis=1), len(values) - surely_behind.sum(axis=0)


def kendall_tau(a: Ints, b: Ints) -> float | None:
    """Tau-b between two rankings; None where either ties all its rows."""
    a_sign, b_sign = np.sign(a[:, None] - a), np.sign(b[:, None] - b)
    scale = float(np.abs(a_sign).sum() * np.abs(b_sign).sum()) ** 0.5
    return float((a_sign * b_sign).sum()) / scale if scale else None
