import numpy as np
import pytest

from halfpoint.evaluation.walk import final_state
from halfpoint.periods.games import Games
from halfpoint.simulation.schedules import Period
from halfpoint.studies.objection_2.by_player import timeline_of
from halfpoint.studies.objection_2.sample_densest import densest, real_period
from halfpoint.systems.glickman import Glickman

EVERYONE = [(k, k + 1) for k in range(0, 12, 2)]
# Games a player: 7, none, 10 in one short match, 6 among the last six players, and 3.
PAIRS = [EVERYONE * 7, [], [(0, 1)] * 10, EVERYONE[3:] * 6, EVERYONE * 3]


@pytest.fixture
def timeline():
    white, black = np.transpose([np.add(p, 12 * t) for t, pairs in enumerate(PAIRS) for p in pairs])
    games, time = Games.of(white, black, np.arange(len(white)) % 3), np.arange(60) // 12
    rating, rd = 1800.0 + 20 * (np.arange(60) % 12), np.full(60, 100.0)
    return timeline_of(Period(rating, rd, rating, np.zeros(60, int), time, games))


def test_neither_the_first_period_nor_a_lone_match_is_the_densest(timeline):
    assert densest(timeline) == 3


def test_the_period_alone_gives_what_the_filter_gave(timeline):
    system = Glickman()
    alone = final_state(system, timeline_of(real_period(system, timeline, 3)))
    expected = system.ratings(final_state(system, timeline, range(4))[6:])
    assert system.ratings(alone).to_numpy() == pytest.approx(expected.to_numpy())
