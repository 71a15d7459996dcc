"""Write this folder's files. No game here was played, and no player exists."""

import datetime
from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.output.export import write_table
from halfpoint.simulation.league import simulate_league
from halfpoint.simulation.plan import Simulation

TREES = (
    "Alder Ash Aspen Beech Birch Cedar Elder Elm Fir Hawthorn "
    "Hazel Holly Juniper Larch Linden Maple Oak Pine Rowan Willow"
)

if __name__ == "__main__":
    plan = Simulation(
        games=225,
        players=20,
        quarters=9,
        start=datetime.date(2023, 1, 1),
        group_size=3,
        founders=0.7,
        beta0=-1.2,
        beta1=0.2,
    )
    league = simulate_league(plan, np.random.default_rng(1))
    names = {f"Simulated {number:05d}": tree for number, tree in enumerate(TREES.split())}
    games = league.games.replace(names).assign(event="Simulated club")
    games = games[["date", "white", "black", "result", "event"]]
    later = games["date"] >= pd.Timestamp("2025-01-01")
    folder = Path(__file__).parent
    write_table(games[~later], folder / "games.csv")
    write_table(games[later], folder / "next-quarter.csv")
    write_table(league.first_list.replace(names).astype({"rating": int}), folder / "start.csv")
