from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtr
from timelines import simulated_games, timeline_of

from halfpoint.errors import ConvergenceError
from halfpoint.evaluation.scores import log_loss
from halfpoint.evaluation.tuning import tune
from halfpoint.evaluation.walk import forecasts
from halfpoint.studies.peers.base import PeerSettings
from halfpoint.studies.peers.link import Link
from halfpoint.studies.peers.registry import PEERS, load_peer
from halfpoint.studies.peers.tuning import TriedSettings, forecast_peer, search_settings
from halfpoint.systems.registry import choose


def installed(name):
    pytest.importorskip(name, reason="the peers are optional")
    return load_peer(name)


def test_the_link_recovers_a_probit():
    rng = np.random.default_rng(0)
    gaps = np.column_stack([rng.normal(0, 200, 40_000), np.zeros(40_000), np.ones(40_000)])
    edge = gaps[:, 0] + 40 + rng.normal(0, 250, 40_000)
    link = Link.fit(gaps, 1 - (edge > 120).astype(int) + (edge < -120))
    assert (link.white_advantage, link.margin, link.noise) == pytest.approx((40, 120, 250), abs=6)
    assert Link(0, 100, 100, 1).forecast(np.array([[0, 0, 1]]))[0, 0] == pytest.approx(ndtr(-1))


@pytest.mark.parametrize("name", PEERS)
def test_a_tuned_peer_forecasts_about_as_well_as_glicko(name):
    timeline = timeline_of(simulated_games(players=30, periods=5, games=300, tags=True))
    glicko, test = tune(choose("glicko"), timeline, range(2, 4)).system, range(4, 5)
    trials = search_settings(installed(name), timeline, range(2, 4), glicko)
    outcome = timeline.by_period[4].outcome
    theirs = log_loss(forecast_peer(installed(name), timeline, test, trials[0]), outcome).mean()
    assert theirs == pytest.approx(
        log_loss(forecasts(glicko, timeline, test), outcome).mean(), abs=0.02
    )


@pytest.mark.parametrize("name", PEERS)
def test_a_peer_discounts_whites_wins_by_the_advantage(name):
    frame = simulated_games(players=2, periods=1, games=40).assign(white="a", black="b")
    ratings = []
    for advantage in (0, 150):
        peer = installed(name)(timeline_of(frame), PeerSettings(20, 100, 100, 1800, advantage, 100))
        peer.observe(0)
        peer.refit(first=True)
        ratings.append(peer.belief(0)[0] - peer.belief(1)[0])
    assert 75 < ratings[0] - ratings[1] < 165


@pytest.mark.parametrize("name", PEERS)
def test_a_peer_sees_no_result_of_the_period_that_it_forecasts(name):
    frame = simulated_games(periods=3)
    changed = frame.assign(score=frame["score"].where(frame["period"] < 2, 1.0))
    tuned = TriedSettings(PeerSettings(20, 100, 200, 1800, 30, 100), Link(30, 100, 200, 1), np.nan)
    first, second = (
        forecast_peer(installed(name), timeline_of(f), range(1, 3), tuned) for f in (frame, changed)
    )
    assert first[:60] == pytest.approx(second[:60])
    assert first[60:] != pytest.approx(second[60:])


def test_the_search_stops_short_of_settings_at_which_a_peer_fails():
    timeline = timeline_of(simulated_games(periods=4))
    glicko = choose("glicko").system

    class Brittle(installed("whr")):
        def refit(self, first):
            if self.settings.step != glicko.c:
                raise ValueError("math domain error")
            super().refit(first)

    trials = search_settings(Brittle, timeline, range(2, 4), glicko)
    assert {trial.settings.step for trial in trials} == {glicko.c}
    assert len(trials) > 1  # the other settings are still searched


def test_ratings_that_run_away_are_never_scored():
    timeline = timeline_of(simulated_games(periods=4, tags=True))
    glicko = choose("glicko", {"unrated_rating": 100}).system

    class Runaway(installed("whr")):
        def belief(self, player):
            return super().belief(player) if self.settings.unrated_rating > 100 else (np.nan,) * 3

    trials = search_settings(Runaway, timeline, range(2, 4), glicko)
    assert np.isfinite([trial.log_loss for trial in trials]).all()
    failing = replace(trials[0], settings=replace(trials[0].settings, unrated_rating=100))
    with pytest.raises(ConvergenceError, match="ran away"):
        forecast_peer(Runaway, timeline, range(3, 4), failing)
