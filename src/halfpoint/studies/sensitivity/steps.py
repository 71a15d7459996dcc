"""Vary the ICCF's priors and cap."""

from pathlib import Path

from halfpoint.pipeline.config.thresholds import Thresholds
from halfpoint.pipeline.dataset import load_dataset
from halfpoint.pipeline.intervals import in_columns, magnitude
from halfpoint.pipeline.records.base import Findings
from halfpoint.pipeline.records.plot import Plot
from halfpoint.pipeline.records.table import Table
from halfpoint.pipeline.records.verdicts import Verdict, Verdicts
from halfpoint.studies.sensitivity.figures import effects_of_settings
from halfpoint.studies.sensitivity.settings import Sensitivity
from halfpoint.studies.sensitivity.variations import vary


def vary_priors(dataset: Path, values: Sensitivity, thresholds: Thresholds, note: str) -> Findings:
    """What each change of a prior or of the cap does, and whether any is material."""
    games = load_dataset(dataset)
    rows = vary(games.timeline, games.windows.tune, values.model_dump())
    caption = (
        "The ICCF's rule with one setting changed: the mean shift in the final ratings of the "
        "tuning window's players, the RMS change about that shift, and the extra log-loss on that "
        "window, with 95% intervals."
    )
    yield "table", Table(rows, note, caption)
    drawn = effects_of_settings(rows, thresholds.rating_points, thresholds.log_loss)
    yield "figure", Plot(drawn, note, "What each change of a prior or of the cap does.")

    found, is_cap = [], rows["setting"] == "cap"
    for subject, part in (("Do the priors", rows[~is_cap]), ("Does the cap", rows[is_cap])):
        for column, result, measure, threshold in (
            ("rms", "ratings", "RMS points about the common shift", thresholds.rating_points),
            ("extra_loss", "forecasts", "size of the change in log-loss", thresholds.log_loss),
        ):
            effects = {
                f"{row['setting']} = {row['tried']:g}": magnitude(in_columns(column, row))
                for row in part.to_dict("records")
            }
            # "No" must hold for every change, so the one whose interval reaches furthest decides.
            worst = max(effects, key=lambda change: effects[change].high)
            question = f"{subject} materially change the {result}?"
            found.append(Verdict(question, f"{measure}, at {worst}", effects[worst], threshold))
    yield "verdicts", Verdicts(found, note)
