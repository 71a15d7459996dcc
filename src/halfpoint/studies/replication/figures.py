"""The figure of draws by strength."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from halfpoint.output.figures import SERIES, draw_curve, new_figure


def draws_and_controls(rates: Mapping[str, pd.DataFrame], source: str) -> Figure:
    """The share of draws by mean rating, as played and in each replay."""
    figure, axes = new_figure()
    for style, (label, part) in zip(SERIES, rates.items(), strict=True):
        draw_curve(axes, part["level"], part, label, style)
    axes.set(xlabel=f"Players' mean {source}", ylabel="Share of games drawn")
    axes.set_ylim(max(axes.get_ylim()[0], 0), min(axes.get_ylim()[1], 1))
    figure.legend(loc="outside lower center", ncols=3)
    return figure
