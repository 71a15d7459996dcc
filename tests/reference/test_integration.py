import numpy as np
import pytest
from scipy.integrate import dblquad
from scipy.optimize import minimize_scalar

from halfpoint.errors import InputError
from halfpoint.model.published import TABLE_1, TABLE_2
from halfpoint.periods.games import Games
from halfpoint.reference.integration import own_log_density, own_mode, own_posterior, pair_posterior
from halfpoint.systems.glickman import Glickman

WITH_COLOUR = {"beta0": -0.471, "beta1": 0.120, "alpha0": 0.363, "alpha1": 0.037}


def priors(ratings, rds):
    return Glickman().start(np.array(ratings, float), np.array(rds, float))


def listed(state, player=0):
    return tuple(Glickman().ratings(state).loc[player])


THREE_GAMES = (
    priors([1900, 1750, 2000, 2300], [80, 150, 70, 50]),
    Games.of([0, 2, 0], [1, 0, 3], [0, 1, 2]),
)
PRODIGY = (
    priors([1800] + [2400] * 40, [250] + [60] * 40),
    Games.of([0] * 40, range(1, 41), [0] * 20 + [1] * 20),
)


@pytest.mark.parametrize(
    ("period", "parameters", "exact"),
    [
        (THREE_GAMES, TABLE_2, (1901.00, 78.05)),
        (THREE_GAMES, TABLE_1, (1890.41, 77.76)),
        (THREE_GAMES, WITH_COLOUR, (1908.05, 76.89)),
        (PRODIGY, TABLE_2, (2937.19, 115.24)),
    ],
)
def test_own_posterior_matches_an_independent_implementation(period, parameters, exact):
    posterior = own_posterior(*period, Glickman(**parameters).outcomes)
    assert listed(posterior) == pytest.approx(exact, abs=0.006)


@pytest.mark.parametrize("override", [False, True])
@pytest.mark.parametrize("parameters", [TABLE_1, WITH_COLOUR])
def test_the_papers_update_is_a_newton_step_on_the_two_node_density(parameters, override):
    prior, games = THREE_GAMES
    system = Glickman(**parameters, override=override)
    density = own_log_density(prior, games, system.outcomes, override)
    below, here, above = (density(prior["mean"] + h) for h in (-1e-3, 0, 1e-3))
    variance = 1e-6 / (2 * here - below - above)
    posterior = system.update(prior, games)
    assert posterior["variance"] == pytest.approx(variance, rel=1e-6)
    assert posterior["mean"] == pytest.approx(prior["mean"] + variance * (above - below) / 2e-3)


@pytest.mark.parametrize("override", [False, True])
def test_the_mode_is_found_far_from_the_prior(override):
    prior, games = PRODIGY
    outcomes = Glickman(**TABLE_1).outcomes
    density = own_log_density(prior, games, outcomes, override)
    best = minimize_scalar(lambda x: -density(np.full(len(prior), x))[0], (0, 5))
    assert own_mode(prior, games, outcomes, override)["mean"][0] == pytest.approx(best.x, abs=1e-5)


def test_a_perfect_score_keeps_its_long_tail_and_an_idle_player_their_prior():
    prior, games = priors([1800, 1800, 1700], [350, 50, 90]), Games.of([0] * 500, 1, 0)
    outcomes = Glickman().outcomes
    density = own_log_density(prior, games, outcomes, nodes=16)
    grid = np.linspace(0, 25, 500)
    weight = np.exp([density(np.full(3, x))[0] for x in grid])
    mean = np.average(grid, weights=weight)
    posterior = own_posterior(prior, games, outcomes)
    assert tuple(posterior[0]) == pytest.approx(
        (mean, np.average((grid - mean) ** 2, weights=weight)), rel=1e-5
    )
    assert listed(posterior, 2) == pytest.approx((1700, 90))


@pytest.mark.parametrize("override", [False, True])
def test_a_single_game_has_the_same_posterior_alone_and_jointly(override):
    prior, games = priors([1900, 2100], [250, 1e-3 if override else 120]), Games.of([1], [0], [1])
    outcomes = Glickman(**WITH_COLOUR).outcomes
    assert listed(pair_posterior(prior, games, outcomes, override)) == pytest.approx(
        listed(own_posterior(prior, games, outcomes, override)), abs=1e-3
    )


def test_pair_posterior_matches_adaptive_integration():
    prior = priors([1800, 2000], [250, 100])
    games = Games.of([0, 1, 0, 1, 0], [1, 0, 1, 0, 1], [0, 2, 1, 1, 0])
    outcomes = Glickman(**WITH_COLOUR).outcomes

    def moment(power):
        def integrand(b, a):
            x = np.array([a, b])
            log_p = outcomes.log_probabilities(x[games.white], x[games.black])
            log_prior = -((x - prior["mean"]) ** 2 / prior["variance"]).sum() / 2
            return a**power * np.exp(log_prior + log_p[range(5), games.outcome].sum())

        return dblquad(integrand, -5, 11, -1, 7, epsabs=1e-7)[0]

    total, first, second = map(moment, range(3))
    expected = first / total, second / total - (first / total) ** 2
    assert tuple(pair_posterior(prior, games, outcomes)[0]) == pytest.approx(expected, rel=1e-4)


def test_the_grid_refuses_more_than_two_players():
    with pytest.raises(InputError, match="two players"):
        pair_posterior(*THREE_GAMES, Glickman().outcomes)
