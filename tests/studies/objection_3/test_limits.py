from dataclasses import replace
from itertools import product

import pytest
from leagues import league_study

from halfpoint.errors import InputError
from halfpoint.evaluation.tuning import tune
from halfpoint.pipeline.scoring import forecast_window
from halfpoint.studies.objection_3.limits import broken_limits, top_rating, tune_within
from halfpoint.studies.objection_3.optimism import rolling_windows, score_twice, summarise
from halfpoint.studies.objection_3.settings import Limits
from halfpoint.studies.paper.choices import from_choices
from halfpoint.systems.registry import choose


@pytest.fixture(scope="module")
def place():
    return league_study().timeline, league_study().windows.tune


@pytest.fixture(scope="module")
def free(place):
    return tune(choose("glickman"), *place).system


def loss(system, place):
    return forecast_window(system, *place)["log_loss"].mean()


def test_a_limit_that_does_not_bind_changes_nothing(free, place):
    assert tune_within(free, *place, Limits(step=500), ["step"]) is free


def test_the_limited_fit_beats_a_grid_within_the_limits(free, place):
    limits = Limits(top_rating=4000)
    assert broken_limits(free, *place, limits)
    fit = tune_within(free, *place, limits)
    assert not broken_limits(fit, *place, limits)
    grid = product((0.6, 0.62, 0.7), (0.7, 0.78, 0.8), (5, 10, 15, 20, 25))
    best = min(loss(from_choices(*point), place) for point in grid)
    assert loss(free, place) < loss(fit, place) <= best + 1e-5


def test_a_top_rating_is_pulled_down_to_its_limit_and_no_further(free, place):
    limits = Limits(top_rating=top_rating(free, *place) - 30)
    fit = tune_within(free, *place, limits, ["top_rating"])
    assert top_rating(fit, *place) == pytest.approx(limits.top_rating, abs=2)
    assert loss(fit, place) > loss(free, place)


def test_a_limit_out_of_reach_is_known_to_be_broken(free, place):
    limits = Limits(top_rating=2000)
    assert broken_limits(tune_within(free, *place, limits), *place, limits) == {"top_rating"}


def test_windows_are_back_to_back_and_stop_before_the_test(place):
    assert rolling_windows(*place, origins=2) == [range(3, 5), range(5, 7), range(7, 9)]
    with pytest.raises(InputError, match="need 10 periods"):
        rolling_windows(*place, origins=8)


def test_tuning_on_games_flatters_them_and_only_it_sees_their_results(place):
    timeline, windows = place[0], [range(6, 7), range(7, 8)]
    losses = score_twice(timeline, windows, Limits(top_rating=4000))
    assert (summarise(losses)["optimism"] > -1e-5).all()
    assert summarise(losses)["optimism"][0] > 0

    outcome, half = timeline.games.outcome.copy(), len(timeline.by_period[7]) // 2
    outcome[timeline.offsets[7] + half :] = 1
    altered = replace(timeline, games=replace(timeline.games, outcome=outcome))
    again = score_twice(altered, windows, Limits(top_rating=4000))
    assert again["unseen"][:half].equals(losses["unseen"][:half])
    assert not again["seen"][:half].equals(losses["seen"][:half])
