"""The slow steps of the `standings` target, apart from the drawing so that they seldom rerun."""

from pathlib import Path

import numpy as np

from halfpoint.output.export import write_table
from halfpoint.simulation.swiss import draw_fields, play_swiss
from halfpoint.standings.event import results_of
from halfpoint.studies.standings.forecasts import score_events
from halfpoint.studies.standings.recovery import study_fields


def forecast_swiss_events(losses: Path, repeats: int, seed: int) -> None:
    """Write the losses of each round's forecasts, in simulated events."""
    fields = draw_fields(repeats, np.random.default_rng([seed, 1]))
    events = ((f"simulated: {world}", results_of(play_swiss(field))) for world, field in fields)
    write_table(score_events(events, simulated=True), losses)


def replay_swiss_events(study: Path, repeats: int, seed: int) -> None:
    """Write how each ranking recovers the truth and treats a gambit, in simulated events."""
    generator = np.random.default_rng([seed, 2])
    write_table(study_fields(draw_fields(repeats, generator), generator), study)
