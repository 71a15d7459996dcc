"""Small simulated leagues, read as the pipeline reads them."""

from functools import cache

import numpy as np

from halfpoint.archives.read import read_archive
from halfpoint.periods.calendar import choose_calendar
from halfpoint.periods.windows import Windows
from halfpoint.pipeline.dataset import Dataset
from halfpoint.simulation.league import simulate_league
from halfpoint.simulation.plan import Simulation


@cache
def league_study(beta1=0.57, beta0=-0.1):
    """Twelve quarters: six to train, three to tune and three to test."""
    plan = Simulation(games=24_000, players=700, quarters=12, beta0=beta0, beta1=beta1)
    league = simulate_league(plan, np.random.default_rng(0))
    games = read_archive(league.games).games
    windows = Windows(range(6), range(6, 9), range(9, 12))
    return Dataset(games, choose_calendar(games), league.first_list.assign(rd=np.nan), windows)
