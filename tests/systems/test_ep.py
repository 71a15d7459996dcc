import itertools

import numpy as np
import pytest

from halfpoint.errors import ConvergenceError
from halfpoint.model.outcomes import probabilities
from halfpoint.model.published import TABLE_1, TABLE_2
from halfpoint.model.quadrature import normal_nodes
from halfpoint.model.scale import POINTS
from halfpoint.periods.games import Games
from halfpoint.reference.integration import pair_posterior
from halfpoint.systems.ep import period, rules
from halfpoint.systems.glickman.joint import GlickmanEP

CLAIMED = 0.2  # points: the README's bound on the RMS error of a period


def after(system, ratings, rds, games):
    state = system.start(np.array(ratings, float), np.array(rds, float))
    return system.ratings(system.update(state, games))


def nodes(mean, covariance, count=30):
    """Points and weights for a normal distribution."""
    z, weights = normal_nodes(count)
    grid = np.array(list(itertools.product(z, z)))
    return mean + grid @ np.linalg.cholesky(covariance).T, np.outer(weights, weights).ravel()


def textbook_ep(prior_mean, prior_variance, games, loading, c):
    """One game at a time, with the full precision matrix and moments by brute force."""
    precision, linear = np.diag(1 / prior_variance), prior_mean / prior_variance
    sites = [(np.zeros((2, 2)), np.zeros(2))] * len(games)
    for _, game in itertools.product(range(6), range(len(games))):
        design = np.eye(len(linear))[[games.white[game], games.black[game]]]
        precision -= design.T @ sites[game][0] @ design
        linear -= design.T @ sites[game][1]
        joint = np.linalg.inv(precision)
        mean, covariance = design @ joint @ linear, design @ joint @ design.T
        points, weights = nodes(mean, covariance)
        logits = points @ np.column_stack([loading[game, :2], [c, c]]) + loading[game, 2:]
        weights = weights * probabilities(*logits.T)[:, games.outcome[game]]
        tilted = np.linalg.inv(np.cov(points.T, aweights=weights, ddof=0))
        cavity = np.linalg.inv(covariance)
        centre = np.average(points, axis=0, weights=weights)
        sites[game] = tilted - cavity, tilted @ centre - cavity @ mean
        precision += design.T @ sites[game][0] @ design
        linear += design.T @ sites[game][1]
    joint = np.linalg.inv(precision)
    return joint @ linear, np.sqrt(joint.diagonal())


@pytest.mark.parametrize(("players", "count"), [(2, 30), (6, 80), (40, 60)])
@pytest.mark.parametrize("c", [0, 0.15])
def test_agrees_with_textbook_ep(players, count, c):
    rng = np.random.default_rng(players)
    white = rng.integers(players, size=count)
    black = (white + rng.integers(1, players, size=count)) % players
    games = Games.of(white, black, rng.integers(3, size=count))
    prior = rng.normal(0, 1, players), rng.uniform(0.2, 2, players)
    loading = np.tile([0.55, -0.45, 0.0, 0.3], (count, 1))
    loading[:, 2] = 0.2 * rng.integers(2, size=count)  # some at a neutral venue
    mean, sd = textbook_ep(*prior, games, loading, c)
    fitted = period.absorb(*prior, games, loading, c)
    assert np.sqrt(np.mean((fitted[0] - mean) ** 2)) < CLAIMED / POINTS
    assert fitted[0] == pytest.approx(mean, abs=2 * CLAIMED / POINTS)
    assert np.sqrt(np.mean((np.sqrt(fitted[1]) - sd) ** 2)) < CLAIMED / POINTS


@pytest.mark.parametrize("c", [0, 0.3])
def test_a_known_player_is_the_limit_of_uncertain_ones(c):
    white, black = np.transpose(list(itertools.permutations(range(5), 2)))
    games = Games.of(white, black, white * black % 3)
    variance, loading = np.linspace(0, 2, 5), np.tile([0.55, -0.45, 0.1, 0.3], (len(games), 1))
    known, nearly = (
        period.absorb(np.zeros(5), variance + e, games, loading, c) for e in (0, 1e-12)
    )
    assert known == pytest.approx(nearly, abs=1e-7)


def test_matches_exact_values_from_an_independent_implementation():
    games = Games.of([0] * 40, range(1, 41), [0, 1] * 20)
    listed = after(GlickmanEP(), [1800] + [2400] * 40, [250] + [60] * 40, games)
    assert tuple(listed.iloc[0]) == pytest.approx((2937.19, 115.24), abs=CLAIMED)


@pytest.mark.parametrize("parameters", [TABLE_1, TABLE_2])
def test_a_long_match_leaves_the_common_level_uncertain(parameters):
    system = GlickmanEP(**parameters)
    games = Games.of([0, 1] * 50, [1, 0] * 50, [0, 1, 1, 1, 2] * 20)
    prior = system.start(np.array([1900.0, 1800.0]), np.array([100.0, 100.0]))
    exact = system.ratings(pair_posterior(prior, games, system.outcomes))
    listed = system.ratings(system.update(prior, games))
    assert listed.values == pytest.approx(exact.values, abs=CLAIMED)


@pytest.mark.parametrize("sd", [0.3, 1.0, 1.7, 3.0, 6.0])
def test_forecasts_stay_accurate_for_very_uncertain_players(sd):
    z = np.linspace(-8, 8, 4001)
    weights = np.exp(-(z**2) / 2)
    exact = np.average(probabilities(0.7 + sd * z, 0.4), axis=0, weights=weights)
    moments = np.array([[0.7, 0.4, sd**2, 0, 0]])
    assert rules.probabilities(moments)[0] == pytest.approx(exact, abs=0.004)


@pytest.mark.parametrize("games", [1, 7, 64, 200])
def test_each_forecast_in_a_batch_is_its_own_integral(games):
    rng = np.random.default_rng(games)
    sd_u, sd_v, correlation = rng.uniform([0.1, 0.05, -0.9], [3.5, 0.8, 0.9], (games, 3)).T
    means = rng.normal(0, 2, (2, games))
    moments = np.column_stack([*means, sd_u**2, correlation * sd_u * sd_v, sd_v**2])
    for (u, v, uu, uv, vv), found in zip(moments, rules.probabilities(moments), strict=True):
        points, weights = nodes([u, v], [[uu, uv], [uv, vv]], 80)
        assert found == pytest.approx(weights @ probabilities(*points.T), abs=0.004)


@pytest.mark.parametrize("rd", [1, 100, 1000])
@pytest.mark.parametrize("outcome", [0, 1, 2])
@pytest.mark.parametrize("count", [1, 5000])
def test_stays_finite_on_huge_gaps_and_perfect_scores(rd, outcome, count):
    games = Games.of([0] * count, [1] * count, outcome)
    listed = after(GlickmanEP(), [100, 3500], [rd, rd], games)
    assert np.isfinite(listed.values).all()
    assert listed["rd"].between(0, rd + 1e-9, inclusive="right").all()


@pytest.mark.parametrize("seed", range(5))
def test_settles_among_players_of_whom_nothing_is_known(seed):
    rng = np.random.default_rng(seed)
    white = rng.integers(40, size=60)
    games = Games.of(white, (white + rng.integers(1, 4, 60)) % 40, rng.choice([0, 0, 1, 2], 60))
    assert (after(GlickmanEP(beta0=-0.5), [1800] * 40, [1000] * 40, games)["rd"] <= 1000).all()


def test_a_lost_posterior_is_an_error():
    prior = np.array([np.nan, 0]), np.ones(2)
    with pytest.raises(ConvergenceError):
        period.absorb(*prior, Games.of([0], [1], [0]), np.array([[0.5, -0.5, 0, 0]]))


def test_says_when_it_has_not_converged(monkeypatch):
    monkeypatch.setattr(period, "MAX_SWEEPS", 1)
    with pytest.raises(ConvergenceError, match="did not settle"):
        after(GlickmanEP(), [1500, 1500], [200, 200], Games.of([0], [1], [0]))
