"""Compare the systems' forecasts of the test window."""

from pathlib import Path

import pandas as pd

from halfpoint.audit import comparison
from halfpoint.audit.verdict import save_verdicts
from halfpoint.periods.study import load_study
from halfpoint.presentation.figures import save_figure
from halfpoint.presentation.objections import against_the_best
from halfpoint.presentation.tables import save_table
from halfpoint.steps.tuning import load_record, load_system


def compare(
    study: Path,
    tuned: list[Path],
    forecasts: list[Path],
    figure: list[Path],
    scores: list[Path],
    paired: list[Path],
    parameters: list[Path],
    verdicts: Path,
    top_share: float,
    threshold: float,
    note: str,
) -> None:
    games, files = load_study(study), {path.stem: path for path in tuned}
    records = {name: load_record(path) for name, path in files.items()}
    tables = {path.stem: pd.read_parquet(path) for path in forecasts}
    tuning_loss = {name: record["log_loss"] for name, record in records.items()}
    flat = load_system(files[comparison.FLAT])
    top = comparison.top_games(flat, games.timeline, games.windows.test, top_share)
    which = f"The top games are the {top.sum():,} with the highest {comparison.FLAT} ratings."

    ranked = comparison.scores(tables, tuning_loss, top)
    caption = (
        f"Scores on the {len(top):,} test games, with a 95% interval for the log-loss. {which} "
        "The calibration error is the mean distance from the diagonal of the reliability diagrams."
    )
    if unsettled := [name for name, record in records.items() if not record["converged"]]:
        caption += f" Tuning did not converge for {', '.join(unsettled)}."
    save_table(ranked, scores, note, caption)

    gaps = comparison.paired(tables, list(ranked["system"]), top)
    caption = (
        "Paired differences on the test games: log-loss, log-loss in the top games, and ranked "
        "probability score. The 95% intervals allow for games that share a player."
    )
    save_table(gaps, paired, note, caption)
    caption = f"Each system's test log-loss less the best one's, with 95% intervals. {which}"
    save_figure(against_the_best(gaps, ranked["system"][0], threshold), figure, note, caption)

    rows = [{"system": name} | row for name in records for row in records[name]["parameters"]]
    save_table(pd.DataFrame(rows), parameters, note, "Each system's tuned parameters.")
    save_verdicts(comparison.judge(tables, tuning_loss, top, threshold), verdicts, note)
