"""The figure of the systems' test scores."""

import pandas as pd
from matplotlib.figure import Figure

from halfpoint.output.figures import draw_intervals, label_rows, new_figure
from halfpoint.output.numbers import typeset


def against_the_best(gaps: pd.DataFrame, best: str, threshold: float) -> Figure:
    """Each system's extra log-loss, in all test games and in the top ones."""
    rows = gaps[gaps["less"] == best]
    figure, panels = new_figure(1, 2, height=1.3 + 0.22 * len(rows), sharey=True)
    for axes, column, title in zip(panels, ("log_loss", "top"), ("All", "Top"), strict=True):
        draw_intervals(axes, rows, column)
        label_rows(axes, list(rows["system"]), threshold)
        # The systems that know least lose a hundred times more than those near the best.
        axes.set_xscale("symlog", linthresh=0.01, linscale=1)
        axes.xaxis.set_major_formatter(lambda value, _: typeset(value, "g"))
        axes.set_title(f"{title} test games")
    figure.supxlabel(f"Extra log-loss over {best} (linear within ±0.01, then logarithmic)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper right")
    return figure
