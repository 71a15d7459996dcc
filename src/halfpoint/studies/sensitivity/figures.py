"""The figure of the settings' effects."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from halfpoint.output.figures import BLACK, draw_intervals, label_rows, new_figure

SETTINGS = {
    "unrated_rating": "Unrated mean",
    "unrated_rd": "Unrated SD",
    "rated_rd": "Rated SD",
    "cap": "Cap",
}


def effects_of_settings(rows: pd.DataFrame, points: float, log_loss: float) -> Figure:
    """Each change's effect on the ratings and on the forecasts."""
    figure, (ratings, forecasts) = new_figure(1, 2, height=1.2 + 0.22 * len(rows), sharey=True)
    labels = [f"{SETTINGS[r.setting]} {r.ICCF:g} → {r.tried:g}" for r in rows.itertuples()]
    for axes, column, threshold in ((ratings, "rms", points), (forecasts, "extra_loss", log_loss)):
        draw_intervals(axes, rows, column)
        label_rows(axes, labels, threshold)
    forecasts.axvline(-log_loss, color=BLACK, linewidth=0.8, linestyle=":")
    forecasts.xaxis.set_major_locator(MaxNLocator(4))
    ratings.set(title="Ratings", xlabel="RMS change in points, net of the shift")
    forecasts.set(title="Forecasts", xlabel="Extra log-loss")
    figure.legend(*ratings.get_legend_handles_labels(), loc="outside lower center")
    return figure
