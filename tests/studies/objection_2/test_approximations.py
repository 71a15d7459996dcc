from dataclasses import dataclass

import numpy as np
import pytest

from halfpoint.evaluation.walk import final_state
from halfpoint.model.published import TABLE_1, TABLE_2
from halfpoint.periods.games import Games
from halfpoint.reference.integration import pair_posterior
from halfpoint.reference.target import outcome_model
from halfpoint.simulation.schedules import Period, side_by_side, simulate_history
from halfpoint.studies.objection_2.approximations import approximations, registered_systems
from halfpoint.studies.objection_2.by_player import timeline_of
from halfpoint.systems.classic.frequency import Frequency
from halfpoint.systems.registry import SYSTEMS, Candidate

PRODIGY = Period.of(
    [1800] + [2400] * 40, [250] + [60] * 40, Games.of([0] * 40, range(1, 41), [0] * 20 + [1] * 20)
)


def listed(system, period):
    return system.ratings(final_state(system, timeline_of(period)))[["rating", "rd"]].to_numpy()


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("one-step-override", (2834.12, 95.82)),
        ("one-step", (2622.01, 85.33)),
        ("many-nodes", (2937.19, 115.24)),
    ],
)
def test_rungs_match_an_independent_implementation(method, expected):
    assert listed(approximations(TABLE_2)[method], PRODIGY)[0] == pytest.approx(expected, abs=0.01)


def test_the_draw_score_matters_on_every_rung_unless_beta1_is_zero():
    sloped, flat = approximations(TABLE_2), approximations(TABLE_2 | {"beta1": 0.0})
    for rung in ("one-step", "mode", "two-nodes", "many-nodes"):
        both = rung, f"{rung}-override"
        assert np.ptp([listed(sloped[name], PRODIGY)[0, 0] for name in both]) > 10
        assert np.ptp([listed(flat[name], PRODIGY)[0, 0] for name in both]) < 1e-3


def test_the_joint_rung_with_the_override_matches_quadrature():
    match = Period.of([1800, 2100], [250, 100], Games.of([0] * 30, 1, [0, 1, 1, 1, 2, 1] * 5))
    system = approximations(TABLE_1)["joint-override"]
    prior = system.start(match.rating, match.rd)
    exact = system.ratings(pair_posterior(prior, match.games, system.outcomes, override=True))
    assert listed(system, match) == pytest.approx(exact.to_numpy(), abs=1)


def test_a_system_joins_by_being_registered(monkeypatch):
    @dataclass(frozen=True)
    class Generous(Frequency):
        def update(self, state, games):
            posterior = state.copy()
            posterior["mean"] += np.log(10) / 400 * games.counts(len(state))
            return posterior

    monkeypatch.setitem(SYSTEMS, "generous", Candidate(Generous(), ()))
    ratings = {
        name: listed(system, PRODIGY)[0, 0] for name, system in registered_systems(TABLE_1).items()
    }
    assert list(ratings) == list(SYSTEMS)
    assert np.isfinite(list(ratings.values())).all()
    assert ratings["generous"] == pytest.approx(1840)


def test_an_entrant_keeps_the_parameters_that_define_it():
    found = registered_systems(TABLE_1, ["glickman", "glickman-flat", "iccf"])
    assert [system.beta1 for system in found.values()] == [TABLE_1["beta1"], 0, TABLE_2["beta1"]]


def test_a_walk_through_leagues_side_by_side_is_each_leagues_own_filter():
    rng, system = np.random.default_rng(1), approximations(TABLE_1)["one-step"]
    leagues = {k: simulate_history(3, 4, outcome_model(TABLE_1), 0.4, rng) for k in (1, 2)}
    last = leagues[2]
    state = system.start(last.rating[:12], last.rd[:12])
    for time in range(3):
        own = last.games[last.games.white // 12 == time]
        games = Games.of(own.white % 12, own.black % 12, own.outcome)
        state = system.update(system.widen(state) if time else state, games)
    expected = system.ratings(state).to_numpy()
    assert listed(system, side_by_side(leagues))[12:] == pytest.approx(expected)
