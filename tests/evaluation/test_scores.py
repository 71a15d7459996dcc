import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import t as student

from halfpoint.evaluation.scores import (
    clustered_mean,
    log_loss,
    mean_over_games,
    ranked_probability_score,
)


def test_scores_of_one_forecast():
    forecast, outcome = np.array([[0.5, 0.3, 0.2]] * 3), np.arange(3)
    assert log_loss(forecast, outcome) == pytest.approx(-np.log([0.5, 0.3, 0.2]))
    assert ranked_probability_score(forecast, outcome) == pytest.approx([0.145, 0.145, 0.445])


def test_a_clustered_interval_is_that_of_statsmodels():
    rng = np.random.default_rng(0)
    labels = rng.integers(12, size=300)
    values = rng.normal(size=12)[labels] + rng.normal(size=300)
    fit = sm.OLS(values, np.ones(300)).fit(
        cov_type="cluster", cov_kwds={"groups": labels}, use_t=True
    )
    interval = clustered_mean(values, labels)
    assert [interval.low, interval.high] == pytest.approx(fit.conf_int()[0])


def test_the_interval_over_games_sums_over_every_two_that_share_a_player():
    rng = np.random.default_rng(0)
    white = rng.integers(30, size=200)
    black = (white + rng.integers(1, 30, size=200)) % 30
    effect = rng.normal(size=30)
    values = effect[white] + effect[black] + rng.normal(size=200)
    pairs, residual = [set(pair) for pair in zip(white, black, strict=True)], values - values.mean()
    shared = np.array([[bool(one & other) for other in pairs] for one in pairs])
    error = np.sqrt(residual @ shared @ residual) / 200
    interval = mean_over_games(values, white, black)
    assert interval.high - values.mean() == pytest.approx(student.ppf(0.975, 27) * error, rel=0.005)
