"""Prints statistics.tsv. It shares no method with Gorgon: the results are written out as samples,
and each likelihood is maximised over the five probabilities by a general optimiser."""

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats  # type: ignore[import-untyped]

SCORES = np.linspace(0, 1, 5)
ELO_PER_LOGIT = 400 / np.log(10)
NORMALIZED_ELO_PER_T = 2 * ELO_PER_LOGIT / np.sqrt(2)
CASES = [
    ([3, 11, 22, 17, 7], 0, 5),
    ([40, 12, 9, 3, 1], -10, 10),
    ([5, 30, 100, 60, 15], 0, 20),
    ([34, 54, 63, 64, 75], -3, 1),
    ([332, 433, 498, 333, 334], 0, 10),
    ([223, 9863, 21279, 10037, 246], 0.5, 2.5),
    ([871, 26175, 55983, 26678, 821], 0, 2),
]


def t_value(shares: NDArray[np.float64]) -> float:
    """How many standard deviations the mean is above a half."""
    mean = shares @ SCORES
    return float((mean - 0.5) / np.sqrt(shares @ (SCORES - mean) ** 2))


def best_log_likelihood(counts: list[int], elo: float, normalized: bool) -> float:
    shares = np.array(counts) / sum(counts)
    if normalized:
        lead = elo / NORMALIZED_ELO_PER_T
        hypothesis = optimize.NonlinearConstraint(t_value, lead, lead, jac="3-point")
    else:
        mean = special.expit(elo / ELO_PER_LOGIT)
        hypothesis = optimize.LinearConstraint(SCORES, mean, mean)
    fit = optimize.minimize(
        lambda p: -shares @ np.log(p),
        shares,
        jac=lambda p: -shares / p,
        method="SLSQP",
        bounds=[(1e-9, 1)] * 5,
        constraints=[optimize.LinearConstraint(np.ones(5), 1, 1), hypothesis],
        options={"ftol": 1e-14, "maxiter": 1000},
    )
    assert fit.success, fit.message
    return float(-fit.fun * sum(counts))


print("# Written by reference.py.")
print("# pairs\telo0\telo1\telo\tmargin\tlos\tllr\tnelo\tnormalized llr")
for counts, elo0, elo1 in CASES:
    samples = np.repeat(SCORES, counts)
    score = stats.norm(samples.mean(), stats.sem(samples, ddof=0))
    low, high = ELO_PER_LOGIT * special.logit(score.interval(0.95))
    llr, normalized_llr = (
        best_log_likelihood(counts, elo1, normalized) - best_log_likelihood(counts, elo0, normalized)
        for normalized in (False, True)
    )
    figures = [ELO_PER_LOGIT * special.logit(score.mean()), (high - low) / 2, score.sf(0.5), llr]
    figures += [NORMALIZED_ELO_PER_T * t_value(np.array(counts) / sum(counts)), normalized_llr]
    print(",".join(map(str, counts)), elo0, elo1, *(f"{x:.5f}" for x in figures), sep="\t")
