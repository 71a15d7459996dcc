"""The figure of the two draw scores."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from halfpoint.output.figures import BLUE, ORANGE, new_figure


def two_draw_scores(drifts: Mapping[str, pd.DataFrame], gains: pd.DataFrame) -> Figure:
    """Both hold the two scores under tuned parameters, and then under the ICCF's."""
    figure, (pool, top, draw) = new_figure(1, 3, height=2.8)
    styles = [(colour, line) for line in ("-", "--") for colour in (BLUE, ORANGE)]
    for (label, drift), (colour, line) in zip(drifts.items(), styles, strict=True):
        pool.plot(drift["period"], drift["mean_gain"], line, color=colour, label=label)
        top.plot(drift["period"], drift["top_rating"], line, color=colour)
        draw.plot(gains.index, gains[label], line, color=colour)
    pool.set(title="The pool", xlabel="Period", ylabel="Mean gain since the start")
    top.set(title="The ten best", xlabel="Period", ylabel="Mean rating")
    draw.set(title="A draw between equals", xlabel="Their rating", ylabel="Each one's gain")
    for axes in (pool, top):
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(loc="outside lower center", ncols=4)
    return figure
