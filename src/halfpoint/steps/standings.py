"""The figures, tables and verdicts of the `standings` target."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.archives.options import ReadOptions
from halfpoint.audit.verdict import Verdict, exact, save_verdicts
from halfpoint.config.standings import EventFile
from halfpoint.export import write_table
from halfpoint.presentation import standings as draw
from halfpoint.presentation.figures import save_figure
from halfpoint.presentation.tables import save_table
from halfpoint.simulation.swiss import WEEKEND_OPEN, WORLDS, draw_field, play_swiss
from halfpoint.standings.event import Event, event_of_games
from halfpoint.standings.reading import read_event
from halfpoint.standings.studies.article import published_against_reproduced, third_case_forecasts
from halfpoint.standings.studies.forecasts import forecast_verdicts, score_events, summarise_losses
from halfpoint.standings.studies.rankings import compare_rankings
from halfpoint.standings.studies.recovery import (
    ranking_verdicts,
    summarise_calibration,
    summarise_gambits,
    summarise_recovery,
)

Paths = list[Path]

CHAMPIONSHIPS = "Real matches: European Team Chess Championships, Open section."
SIDE_BY_SIDE = "under the article's penalty and the default, beside Csató's rankings and points."
OFFICIAL = (
    "The order by points goes by match points, then board points, then Buchholz. That gives the "
    "official places that the article cites for 2011; in 2013 the official tie-break put France "
    "above Russia."
)


def rank_championships(
    championships: Paths,
    verdicts: Path,
    published: Paths,
    convergence: Paths,
    map_2011: Paths,
    map_2013: Paths,
    rank_changes: Paths,
    table_2011: Paths,
    table_2013: Paths,
    penalty_paths: Paths,
    penalty_table: Paths,
    penalties: Sequence[float],
) -> None:
    note = CHAMPIONSHIPS
    years = {
        year: compare_rankings(read_event(path), penalties)
        for year, path in zip(("2011", "2013"), championships, strict=True)
    }
    checked = published_against_reproduced(years["2011"].article)
    save_table(checked, published, note, "The article's numbers for 2011, and ours at λ = 0.001.")
    question = "Does λ = 0.001 reproduce the article's numbers?"
    misses = int((~checked["agrees"]).sum())
    measure = f"of {len(checked)} values, those that differ"
    save_verdicts([Verdict(question, measure, exact(misses), 0.5, "no", "yes")], verdicts, note)

    histories = {year: event.article.history for year, event in years.items()}
    save_figure(draw.convergence(histories), convergence, note, "Newton's method at λ = 0.001.")
    for year, figure, table in (("2011", map_2011, table_2011), ("2013", map_2013, table_2013)):
        event = years[year]
        plotted = draw.strength_solidity_map(event.article.table, event.default.table, year)
        save_figure(plotted, figure, note, f"Strength and solidity of the teams of {year}.")
        save_table(event.table(), table, note, f"The standings of {year} {SIDE_BY_SIDE} {OFFICIAL}")
    save_figure(
        draw.rank_changes({year: event.ranks for year, event in years.items()}),
        rank_changes,
        note,
        "Each team's rank under five rankings; those who move five places or more are coloured. "
        + OFFICIAL,
    )
    save_figure(
        draw.penalty_paths({year: event.by_penalty for year, event in years.items()}),
        penalty_paths,
        note,
        "Each team's Zermelo rank as the article's penalty grows.",
    )
    effects = pd.concat({year: e.penalty_effects() for year, e in years.items()}, names=["year"])
    caption = "How far each penalty moves the ranking from that at λ = 0.001."
    save_table(effects.reset_index("year"), penalty_table, note, caption)


def rank_third_case(
    files: Paths, table: Paths, examples: Paths, case: EventFile | None, seed: int
) -> None:
    if case:
        event, note = _read(case), f"Games: {files[0].name}."
    else:
        field = draw_field(WORLDS["solidity"], WEEKEND_OPEN, np.random.default_rng([seed, 0]))
        event = event_of_games(play_swiss(field))
        note = "Simulated Swiss of 48 players and 5 rounds, not the article's Cosenza event."
    compared = compare_rankings(event)
    save_table(compared.table(), table, note, f"The third case's standings {SIDE_BY_SIDE}")
    caption = (
        "Forecasts for the two leaders, and for drawn games each left out of the fit, "
        "beside their reduction to Elo, which ignores draws."
    )
    save_table(third_case_forecasts(event), examples, note, caption)


def forecast_real_events(
    championships: Paths, files: Paths, losses: Path, events: Sequence[EventFile]
) -> None:
    results = [(path.stem, read_event(path).results) for path in championships]
    results += [
        (path.stem, _read(event).results) for path, event in zip(files, events, strict=True)
    ]
    write_table(score_events(results, simulated=False), losses)


def _read(event: EventFile) -> Event:
    return read_event(event.file, event.by, ReadOptions(encoding=event.encoding))


def judge(
    losses: Paths,
    study: Path,
    verdicts: Path,
    figure: Paths,
    forecasts: Paths,
    recovery: Paths,
    gambits: Paths,
    calibration: Paths,
) -> None:
    scored = pd.concat(map(pd.read_parquet, losses), ignore_index=True)
    replayed = pd.read_parquet(study)
    events = scored.drop_duplicates("event")["simulated"]
    mixed = f"{(~events).sum()} real and {events.sum()} simulated events."
    swiss = f"{replayed['event'].nunique()} Swiss events with known strengths."
    simulated, both = f"Simulated: {swiss}", f"Forecasts: {mixed} The rest is simulated: {swiss}"
    save_verdicts([*forecast_verdicts(scored), *ranking_verdicts(replayed)], verdicts, both)

    by_source, orders = summarise_losses(scored), summarise_recovery(replayed)
    costs = summarise_gambits(replayed)
    caption = "The article's open questions, with 95% intervals."
    save_figure(draw.open_questions(by_source, orders, costs), figure, both, caption)
    caption = "Log-loss of each round's forecasts from the earlier rounds, with 95% intervals."
    save_table(by_source, forecasts, mixed, caption)
    caption = "How well each ranking recovers the true order, with 95% intervals for the gain."
    save_table(orders, recovery, simulated, caption)
    caption = "What conceding round 1 costs one of the top six seeds, with 95% intervals."
    save_table(costs, gambits, simulated, caption)
    caption = "The default's stated uncertainty against the truth, with 95% intervals."
    save_table(summarise_calibration(replayed), calibration, simulated, caption)
