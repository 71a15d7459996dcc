"""The figure of the derivatives' errors."""

import pandas as pd
from matplotlib.figure import Figure

from halfpoint.output.figures import BLUE, ORANGE, new_figure


def errors_by_step(errors: pd.DataFrame) -> Figure:
    """The gap from finite differences, by the size of their step."""
    figure, panels = new_figure(1, 2, height=2.8, sharey=True)
    scores = {False: ("Draw score (1 + β1)/2", BLUE, "-"), True: ("Draw score ½", ORANGE, "--")}
    for axes, column, title in zip(panels, ("D1", "D2"), ("First", "Second"), strict=True):
        for override, part in errors.groupby("override"):
            label, colour, line = scores[override]
            axes.loglog(part["nudge"], part[column], line, color=colour, label=label)
        axes.set(title=f"{title} derivative", xlabel="Step of the finite difference")
    panels[0].set_ylabel("Largest gap")
    panels[1].legend(loc="lower right")
    return figure
