"""The slow steps of the `standings` target, apart from the drawing so that they seldom rerun."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from halfpoint.archives.options import ReadOptions
from halfpoint.config.standings import EventFile
from halfpoint.errors import InputError
from halfpoint.export import write_table
from halfpoint.simulation.swiss import draw_fields, play_swiss
from halfpoint.standings.event import Event, results_of
from halfpoint.standings.reading import read_event
from halfpoint.standings.studies.forecasts import score_events
from halfpoint.standings.studies.recovery import study_fields


def load_event(event: EventFile) -> Event:
    return read_event(event.file, event.by, ReadOptions(encoding=event.encoding))


def forecast_next_rounds(
    files: list[Path], losses: Path, events: Sequence[EventFile], repeats: int, seed: int
) -> None:
    """`files` begins with the championships, and ends with the files of `events`."""
    championships = [EventFile(file=str(path)) for path in files[: len(files) - len(events)]]
    real = {Path(event.file).stem: load_event(event).results for event in (*championships, *events)}
    if len(real) < len(files):
        raise InputError("standings.forecast_events: two events' files have the same name")
    fields = draw_fields(repeats, np.random.default_rng([seed, 1]))
    simulated = [(world, results_of(play_swiss(field))) for world, field in fields]
    write_table(score_events(real, simulated), losses)


def replay_swiss_events(study: Path, repeats: int, seed: int) -> None:
    generator = np.random.default_rng([seed, 2])
    fields = tqdm(draw_fields(repeats, generator), "Swiss events", disable=None)
    write_table(study_fields(fields, generator), study)
