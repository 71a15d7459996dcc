"""Vary the ICCF's priors and cap."""

from pathlib import Path

from halfpoint.audit import sensitivity
from halfpoint.audit.verdict import Verdict, in_columns, magnitude, save_verdicts
from halfpoint.config.audits import Sensitivity
from halfpoint.config.thresholds import Thresholds
from halfpoint.periods.study import load_study
from halfpoint.presentation.figures import save_figure
from halfpoint.presentation.objections import effects_of_settings
from halfpoint.presentation.tables import save_table


def vary(
    study: Path,
    figure: list[Path],
    table: list[Path],
    verdicts: Path,
    values: Sensitivity,
    thresholds: Thresholds,
    note: str,
) -> None:
    games = load_study(study)
    rows = sensitivity.vary(games.timeline, games.windows.tune, values.model_dump())
    caption = (
        "The ICCF's rule with one setting changed: the mean shift in the final ratings of the "
        "tuning window's players, the RMS change about that shift, and the extra log-loss on that "
        "window, with 95% intervals."
    )
    save_table(rows, table, note, caption)
    drawn = effects_of_settings(rows, thresholds.rating_points, thresholds.log_loss)
    save_figure(drawn, figure, note, "What each change of a prior or of the cap does.")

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
    save_verdicts(found, verdicts, note)
