"""The tables, figures and verdicts of the comparison with MCMC."""

from pathlib import Path

import pandas as pd

from halfpoint.audit import accuracy, distances, soundness
from halfpoint.audit.methods import DEPLOYED, EP, ONE_STEP
from halfpoint.audit.reference import load_cases
from halfpoint.audit.verdict import save_verdicts
from halfpoint.presentation import accuracy as plots
from halfpoint.presentation.figures import save_figure
from halfpoint.presentation.tables import save_table

SIMULATED = "Simulated schedules, with known true strengths."
NET = "Monte Carlo error is taken out of each RMS in quadrature."
BANDS = f"Bands are 95% intervals over replicates. {NET} Under 0.1 points is drawn at 0.1."
MEASURES = [*accuracy.RMS, "mcse_elo", "bias_elo", "largest_elo", "sd_ratio", "largest_sd_error"]


def judge_grid(
    rows: Path,
    errors: list[Path],
    onset: list[Path],
    ladder: list[Path],
    causes: list[Path],
    coverage: list[Path],
    methods: list[Path],
    cause_values: list[Path],
    verdicts: Path,
    threshold: float,
) -> None:
    players = pd.read_parquet(rows)
    cells, links = distances.accuracy(players), distances.causes(players)
    onsets = accuracy.onset(cells, links, threshold)
    save_verdicts(accuracy.grid_verdicts(cells, onsets, threshold), verdicts, SIMULATED)

    caption = f"Distance from the joint posterior mean after one period. {BANDS}"
    save_figure(plots.errors_by_density(cells, threshold), errors, SIMULATED, caption)
    caption = (
        f"The games a player at which the RMS error is over {threshold:g} points, by its 95% "
        "interval; then the worst cell, and the approximation that moves its ratings most."
    )
    save_table(onsets, onset, SIMULATED, caption)
    caption = (
        "The ladder, crossed with the draw score. Every distance is from the stated model's joint "
        "posterior. The joint rung with a draw of ½ is the nearest coherent model, fitted by EP."
    )
    save_figure(plots.ladder_by_density(cells, threshold), ladder, SIMULATED, caption)
    caption = (
        "The distance from each rung to the next. Two causes can cancel, so they don't add up."
    )
    save_figure(plots.causes_by_density(links, threshold), causes, SIMULATED, caption)
    save_table(links.drop(columns="period"), cause_values, SIMULATED, caption)
    caption = "Coverage. Underrated newcomers defy their prior, so there even NUTS falls short."
    save_figure(plots.coverage_by_density(cells), coverage, SIMULATED, caption)
    caption = (
        "Every method over the grid's cells, in points; audit/accuracy.csv has each cell. A system "
        "with a model of its own, such as elo or halfpoint, does not aim at this posterior."
    )
    save_table(accuracy.by_method(cells), methods, SIMULATED, caption)


def judge_densest(
    rows: Path, figure: list[Path], table: list[Path], verdicts: Path, threshold: float, note: str
) -> None:
    players = pd.read_parquet(rows)
    cells = distances.accuracy(players)
    found = accuracy.densest_verdicts(cells, distances.causes(players), threshold)
    save_verdicts(found, verdicts, note)
    cell = cells.iloc[0]
    caption = (
        f"The {cell['schedule']} period before the test window: {cell['players']:,} players with "
        f"{cell['games_per_player']:g} games each on average, from the deployed filter's priors."
    )
    save_figure(plots.errors_by_player(players), figure, note, caption)
    shown = cells[["method", *MEASURES, "mean_rank_change"]]
    save_table(shown, table, note, f"{caption} Intervals take the players as independent. {NET}")


def list_accuracy(rows: list[Path], listed: list[Path], note: str) -> None:
    cells = pd.concat([distances.accuracy(pd.read_parquet(path)) for path in rows])
    note = f"Every schedule but the densest is simulated. For that one: {note}"
    save_table(cells.drop(columns="period"), listed, note, "")


def judge_histories(
    rows: Path,
    figure: list[Path],
    table: list[Path],
    listed: list[Path],
    verdicts: Path,
    threshold: float,
) -> None:
    players = pd.read_parquet(rows)
    cells = distances.accuracy(players)
    save_verdicts(accuracy.history_verdicts(players), verdicts, SIMULATED)
    caption = (
        f"Filters against NUTS on the whole history so far: leagues of 12, with "
        f"{cells['games_per_player'].iloc[0]:g} games a player each period and no cap on the RD."
    )
    save_figure(plots.errors_by_period(cells, threshold), figure, SIMULATED, f"{caption} {BANDS}")
    save_table(cells, listed, SIMULATED, caption)
    columns = ["method", "parameters", "period", *MEASURES[:5], "within_league_elo"]
    shown = cells[cells["method"].isin([DEPLOYED, ONE_STEP, EP])][
        [*columns, "sd_ratio", "coverage"]
    ]
    caption += " “Within league” leaves out the shift that a league's players share."
    save_table(shown.sort_values(columns[:3]), table, SIMULATED, caption)


def check_reference(
    matches: Path,
    cases: list[Path],
    quadrature: list[Path],
    diagnostics: list[Path],
    verdicts: Path,
    threshold: float,
    note: str,
) -> None:
    rows = pd.concat(map(soundness.matches_by_quadrature, load_cases(matches)), ignore_index=True)
    save_verdicts([soundness.agreement_verdict(rows, threshold)], verdicts, SIMULATED)
    caption = (
        "NUTS against a fine grid over both players of a match, in points. The last two columns "
        "are near 1 if NUTS is right and its Monte Carlo errors are honest."
    )
    save_table(soundness.agreement(rows), quadrature, SIMULATED, caption)
    note = f"Every schedule but the densest is simulated. For that one: {note}"
    caption = "ArviZ's diagnostics of the draws that were used, for the worst unknown of any run."
    save_table(soundness.diagnostics(load_cases(*cases)), diagnostics, note, caption)
