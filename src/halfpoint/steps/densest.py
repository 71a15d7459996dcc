"""Sample the densest period before the test window, from the deployed filter's own priors."""

from pathlib import Path

import numpy as np

from halfpoint.audit.densest import densest, real_period
from halfpoint.audit.nuts import sample_reference
from halfpoint.audit.reference import Case, Cell, save_cases
from halfpoint.audit.target import stated_target
from halfpoint.model.published import TABLE_2
from halfpoint.periods.study import load_study
from halfpoint.systems.glickman import Glickman


def sample_densest(study: Path, cases: Path, draws: int, max_error: float, seed: int) -> None:
    timeline = load_study(study).timeline
    number = densest(timeline)
    period = real_period(Glickman(), timeline, number)
    density = round(2 * len(period.games) / len(period.rating), 1)
    cell = Cell(f"densest ({timeline.calendar.label(number)})", "table2", density)
    rng = np.random.default_rng(seed)
    reference = sample_reference(stated_target(period, TABLE_2), rng, draws, max_error)
    save_cases([Case(cell, TABLE_2, period, reference)], cases)
