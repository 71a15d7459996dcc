from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from timelines import simulated_games, timeline_of

from halfpoint.evaluation.walk import final_state, forecasts, walk
from halfpoint.model.outcomes import OutcomeModel
from halfpoint.periods.games import Games
from halfpoint.systems.ep.rules import probabilities
from halfpoint.systems.glickman.joint import GlickmanEP
from halfpoint.systems.halfpoint import Halfpoint

BUSY = Halfpoint(practice=0.3, pull=0.4, activity_weight=0.2, solidity_sd=0.4, alpha1=0.2)
OFF = ("alpha1", "mismatch", "youth", "solidity_step", "draw_step", "white_step", "pull", "pairing")
PLAIN = Halfpoint(scale=1, strength_weight=1, opposition_weight=0, **dict.fromkeys(OFF, 0.0))


def listed(system, frame):
    timeline = timeline_of(frame)
    return system.ratings(final_state(system, timeline)).set_index(timeline.players)


@pytest.fixture(scope="module")
def steps():
    """A period, the next, and for each player of the first whom they meet."""
    *_, step, following = walk(BUSY, timeline_of(simulated_games(games=15, tags=True)))
    white, black = step.games.white, step.games.black
    met = [[*black[white == player], *white[black == player]] for player in range(len(step.prior))]
    return step, following, met


def test_a_schedule_moves_each_player_as_the_manual_says(steps):
    step, _, met = steps
    prior, informed = step.prior, BUSY.informed(step.prior, step.games)
    n = np.array([len(opponents) for opponents in met])
    practised = prior["mean"] + BUSY.practice * np.log(1 + n / (1 + prior["recent_games"]))
    assert n.min() == 0
    for player, opponents in enumerate(met):
        mean, precision = practised[player], 1 / prior["variance"][player]
        reading = practised[opponents].mean() if opponents else mean
        weight = BUSY.pull / (1 + ((reading - mean) / 3) ** 2) if opponents else 0
        expected = (
            np.average([mean, reading], weights=[precision, weight]),
            1 / (precision + weight),
        )
        assert informed[["mean", "variance"]][player].item() == pytest.approx(expected)


def test_recent_games_and_opponents_are_remembered_and_fade(steps):
    step, following, met = steps
    for before, after, opponents in zip(step.prior, step.posterior, met, strict=True):
        strengths = [before["opposition"], *step.posterior["mean"][opponents]]
        weights = [1 + before["recent_games"], *[1] * len(opponents)]
        assert after["opposition"] == pytest.approx(np.average(strengths, weights=weights))
        assert after["recent_games"] == pytest.approx(sum(weights) - 1)
    founder, later = step.posterior[0], following.prior[0]
    assert later["recent_games"] == pytest.approx(0.97 * founder["recent_games"])
    stride = BUSY.tau**2 * (1 + BUSY.youth * 0.9**step.period)
    assert later["variance"] == pytest.approx(founder["variance"] + stride)


def test_a_forecast_follows_the_manuals_formulas(steps):
    p, state = BUSY, steps[0].posterior
    w, b, x = state[:6], state[6:12], np.array([1.0, 0.0] * 3)
    standing = p.strength_weight * state["mean"] + p.opposition_weight * state["opposition"]
    standing += p.activity_weight * np.log(1 + state["recent_games"])
    variance = w["variance"] + b["variance"]
    divisor = 1 + p.pairing * variance
    gap = (standing[:6] - standing[6:12]) / divisor
    # The pairing reads the gap as zero, and each player moves by their share of its variance.
    move = p.pairing * (w["mean"] - b["mean"]) / divisor
    m = (w["mean"] - move * w["variance"] + b["mean"] + move * b["variance"]) / 2 - w["pool_level"]
    u = p.scale * gap / 2 + x * ((p.alpha0 + p.alpha1 * m) / 4 + w["white_shift"])
    v = w["solidity"] + b["solidity"] + p.beta0 + p.beta1 * m + w["draw_shift"]
    v -= p.mismatch * p.scale * np.abs(gap)
    uu = p.scale**2 / 4 * variance / divisor
    uv = p.scale / 2 * (w["covariance"] - b["covariance"]) / divisor
    forms = np.column_stack([u, v, uu, uv, w["solidity_variance"] + b["solidity_variance"]])
    assert p.forecast(w, b, x) == pytest.approx(probabilities(forms))


def test_with_its_own_parts_off_it_is_the_papers_model():
    shared = {"beta0": 0.2, "beta1": 0.0, "alpha0": 0.5, "tau": 0.2}
    ours, papers = replace(PLAIN, solidity_sd=0, **shared), GlickmanEP(cap=np.inf, **shared)
    frame = simulated_games()
    expected = listed(papers, frame)
    assert listed(ours, frame)[["rating", "rd"]].values == pytest.approx(expected.values, abs=1e-6)


def test_a_forecast_is_the_average_over_both_players_beliefs():
    system, rng = replace(PLAIN, beta1=0.0, solidity_sd=0.5), np.random.default_rng(0)
    state = system.start(np.array([2000.0, 1850.0]), np.array([120.0, 200.0]))
    state["solidity"] = 0.3, -0.1
    strength = rng.normal(state["mean"], np.sqrt(state["variance"]), (400_000, 2))
    solidity = rng.normal(state["solidity"], 0.5, (400_000, 2)).sum(axis=1)
    sampled = OutcomeModel(solidity, 0, system.alpha0).probabilities(*strength.T).mean(axis=0)
    assert system.forecast(state[:1], state[1:], np.ones(1))[0] == pytest.approx(sampled, abs=0.003)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.integers(0, 10**6), st.integers(2, 12), st.integers(1, 4), st.booleans(), st.data())
def test_turning_a_loss_into_a_win_never_lowers_the_rating(seed, players, periods, tags, data):
    frame = simulated_games(seed, players, periods, games=12, tags=tags)
    game = data.draw(st.integers(0, len(frame) - 1))
    frame.loc[game, "score"] = 0.0
    lost = listed(BUSY, frame)["rating"]
    frame.loc[game, "score"] = 1.0
    change = listed(BUSY, frame)["rating"] - lost
    assert change[frame["white"][game]] > 0 > change[frame["black"][game]]


@pytest.mark.parametrize("periods", [1, 100])
def test_two_players_who_only_draw_stay_at_their_start(periods):
    count = 250_000
    sides = {"white": ["a", "b"] * (count // 2), "black": ["b", "a"] * (count // 2)}
    frame = pd.DataFrame({"period": np.arange(count) % periods + 1, **sides, "score": 0.5})
    ratings = listed(BUSY, frame)
    assert ratings["rating"].values == pytest.approx(1800, abs=1)
    assert (ratings["rd"] > 0).all()


def test_a_drawish_player_gains_solidity_and_is_forecast_to_draw():
    state = Halfpoint().start(np.full(21, 1800.0), np.full(21, 50.0))
    state = Halfpoint().update(state, Games.of([0] * 20, range(1, 21), 1))
    assert state["solidity"].argmax() == 0
    forecast = Halfpoint().forecast(state[[0, 1]], state[[2, 2]], np.zeros(2))
    assert forecast[0, 1] > forecast[1, 1] + 0.05


def test_the_list_keeps_the_level_and_spread_of_the_published_ratings():
    frame = simulated_games(players=200, periods=20, games=1000, tags=True)
    inflating = replace(BUSY, practice=0.5, scale=0.6)
    ratings = listed(inflating, frame)["rating"]
    published = frame.groupby("white")["white_rating"].last()
    assert ratings.mean() == pytest.approx(published.mean(), abs=15)
    assert ratings.std() == pytest.approx(published.std(), rel=0.08)


def test_tags_after_a_players_first_period_change_no_forecast():
    frame = simulated_games(players=3, tags=True)
    changed = frame.assign(white_rating=frame["white_rating"].where(frame["period"] == 1, 1000))
    first, second = (forecasts(BUSY, timeline_of(f), range(6)) for f in (frame, changed))
    assert np.array_equal(first, second)


def test_the_pool_follows_a_change_in_the_draw_rate():
    frame = simulated_games(players=400, periods=12, games=1000)
    frame.loc[(frame["period"] > 4) & (frame.index % 3 > 0), "score"] = 0.5
    system, timeline = Halfpoint(solidity_sd=0, solidity_step=0, draw_step=0.1), timeline_of(frame)
    drawn = (frame.loc[frame["period"] == 12, "score"] == 0.5).mean()
    assert forecasts(system, timeline, range(11, 12))[:, 1].mean() == pytest.approx(drawn, abs=0.03)
