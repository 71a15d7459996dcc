from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from timelines import simulated_games, timeline_of

from halfpoint.evaluation.tuning import tune
from halfpoint.evaluation.walk import final_state, forecasts, walk
from halfpoint.model.outcomes import OutcomeModel
from halfpoint.periods.games import Games
from halfpoint.systems.base import Candidate
from halfpoint.systems.ep.rules import probabilities
from halfpoint.systems.glickman.joint import GlickmanEP
from halfpoint.systems.halfpoint import Halfpoint

BUSY = Halfpoint(activity_weight=0.2, solidity_sd=0.4, alpha1=0.2)
OFF = ("alpha1", "mismatch", "youth", "solidity_step", "draw_step", "white_step", "pairing")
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


@pytest.mark.parametrize("outcome", range(3))
def test_one_game_revises_strength_and_then_solidity_as_integration_does(outcome):
    system = replace(PLAIN, beta0=-0.4, beta1=0.0, solidity_sd=0.6)
    prior = system.start(np.array([2000.0, 1850.0]), np.array([120.0, 200.0]))
    prior["solidity"] = 0.3, -0.1
    after = system.update(prior, Games.of([0], [1], [outcome]))
    z = np.linspace(-6, 6, 121)
    grid, density = np.array(np.meshgrid(z, z)), np.exp(-np.add.outer(z**2, z**2) / 2)

    def posterior_means(values, strength, solidity):
        model = OutcomeModel(system.beta0 + solidity.sum(axis=0), 0, system.alpha0)
        weight = density * model.probabilities(*strength)[..., outcome]
        return (values * weight).sum(axis=(1, 2)) / weight.sum()

    strength = prior["mean"][:, None, None] + np.sqrt(prior["variance"])[:, None, None] * grid
    expected = posterior_means(strength, strength, prior["solidity"])
    assert after["mean"] == pytest.approx(expected, abs=2e-3)
    solidity = prior["solidity"][:, None, None] + 0.6 * grid
    expected = posterior_means(solidity, after["mean"][:, None, None] + 0 * grid, solidity)
    assert after["solidity"] == pytest.approx(expected, abs=2e-3)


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
    moments = np.column_stack([u, v, uu, 0 * uu, w["solidity_variance"] + b["solidity_variance"]])
    assert p.forecast(w, b, x) == pytest.approx(probabilities(moments))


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


def test_tuning_keeps_the_list_in_the_units_of_the_tags(monkeypatch):
    frame = simulated_games(players=200, periods=12, games=1000, tags=True)
    tags = ["white_rating", "black_rating"]
    frame[tags] = 1800 + 0.7 * (frame[tags] - 1800)
    # Left alone, this scale spreads the list, and a forecast's weight makes up for it.
    wide = Candidate(Halfpoint(scale=0.8), ("scale", "tau", "strength_weight", "beta0"))
    published = frame.groupby("white")["white_rating"].last()

    def spread():
        system = tune(wide, timeline_of(frame), range(6, 12)).system
        return listed(system, frame)["rating"].std() / published.std()

    assert spread() == pytest.approx(1, abs=0.05)
    monkeypatch.setattr(Halfpoint, "anchored", False)
    assert spread() != pytest.approx(1, abs=0.05)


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
