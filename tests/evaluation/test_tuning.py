from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from timelines import TRUTH, simulated_games, timeline_of

from halfpoint.errors import InputError
from halfpoint.evaluation.scores import log_loss
from halfpoint.evaluation.tuning import tune
from halfpoint.evaluation.walk import forecasts
from halfpoint.systems.registry import choose

WINDOW = range(4, 10)


@pytest.fixture(scope="module")
def timeline():
    return timeline_of(simulated_games(players=100, periods=10, games=1000))


def test_finds_the_optimum_of_nelder_mead(timeline):
    candidate = choose("glickman", {"cap": np.inf})
    outcome = timeline.games.outcome[timeline.span(WINDOW)]

    def cost(point):
        system = replace(candidate.system, **dict(zip(candidate.tuned, point, strict=True)))
        return log_loss(forecasts(system, timeline, WINDOW), outcome).sum()

    slow, fast = (
        minimize(cost, [1, 0.2, 0.2], method="Nelder-Mead"),
        tune(candidate, timeline, WINDOW),
    )
    assert fast.converged
    assert fast.log_loss * len(outcome) == pytest.approx(slow.fun, abs=0.1)


def test_recovers_the_truth_within_its_standard_errors(timeline):
    found = tune(choose("glickman-ep", also_tune=["alpha0"]), timeline, WINDOW).parameters
    found = found.set_index("parameter")
    for name, truth in {"beta1": TRUTH.beta1, "alpha0": TRUTH.alpha0, "tau": 0.15}.items():
        assert found.loc[name, "standard_error"] < truth / 4
        assert abs(found.loc[name, "estimate"] - truth) < 3 * found.loc[name, "standard_error"]


def test_the_standard_error_of_a_draw_rate_is_the_binomial_one(timeline):
    drawn = timeline.games.outcome[timeline.span(WINDOW)] == 1
    found = tune(choose("frequency", {"alpha0": 0}), timeline, WINDOW).parameters.iloc[0]
    assert found["standard_error"] == pytest.approx((len(drawn) * drawn.var()) ** -0.5, rel=0.02)


def test_threads_change_nothing_and_every_start_is_recorded(timeline, monkeypatch):
    monkeypatch.setattr("halfpoint.evaluation.tuning.THREADED_GAMES", 0)  # or small periods get one
    one, two = (tune(choose("elo"), timeline, WINDOW, starts=2, threads=n) for n in (1, 2))
    assert one.system == two.system
    assert set(one.history["start"]) == {0, 1}


def test_weak_priors_keep_a_clubs_fifty_games_sensible():
    timeline = timeline_of(simulated_games(players=10, periods=5, games=10))
    candidate = choose("halfpoint")
    found = tune(candidate, timeline, range(1, 5))
    assert found.converged
    assert not found.parameters["at_bound"].any()
    assert 0.05 < found.system.tau < 0.3


def test_ends_at_a_bound_or_a_certainty_when_every_game_is_drawn():
    found = tune(choose("glickman"), timeline_of(simulated_games().assign(score=0.5)), range(1, 6))
    assert found.converged
    assert found.log_loss < 0.01


def test_an_empty_window_is_refused(timeline):
    with pytest.raises(InputError, match="holds no game"):
        tune(choose("elo"), timeline, range(20, 22))


def test_a_search_that_finds_no_better_step_stops_and_says_so(monkeypatch):
    asked = []

    def cliff(objective, trial, sample, each):
        asked.append(trial)
        return np.full(len(trial.point), 1e12), np.eye(len(trial.point))

    monkeypatch.setattr("halfpoint.evaluation.tuning.Objective.slopes", cliff)
    found = tune(choose("glickman"), timeline_of(simulated_games()), range(2, 6))
    assert len(asked) == 1
    assert not found.converged
