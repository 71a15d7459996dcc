"""The review's minor comments, where numbers can settle them."""

from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.pipeline.intervals import exact
from halfpoint.pipeline.records.base import Findings
from halfpoint.pipeline.records.plot import Plot
from halfpoint.pipeline.records.table import Table
from halfpoint.pipeline.records.verdicts import Verdict, Verdicts
from halfpoint.reference.derivatives import derivative_errors
from halfpoint.studies.minor_comments import equations
from halfpoint.studies.minor_comments.figures import errors_by_step

NOTE = "Simulated single games between random players."


def check_equations(table3: Path, threshold: float, seed: int) -> Findings:
    """A verdict on each equation that the review queries, and on the rows of Table 3."""
    prior, games = equations.random_games(np.random.default_rng(seed))
    derivatives = derivative_errors(equations.GENERAL, prior, games, frozen=False)
    variances = equations.variance_errors(prior, games)
    agreements = {
        "Are the update's derivatives right, without the stray parenthesis?": (
            "largest gap from finite differences of the stated model",
            max(derivatives.values()),
        ),
        "Does Eq. 23 give a variance without a minus sign?": (
            "share of the players whose variance is negative",
            variances["negative_without"],
        ),
        "With the minus sign, does it give the update's variance?": (
            "largest relative gap, with the curvature from finite differences",
            variances["error_with"],
        ),
        "Is Eq. 17 the two-point Gauss-Hermite rule?": (
            "largest gap from nodes at μ ± σ with weights of ½",
            equations.node_error(),
        ),
        "Do the rows of our Table 3 add up as their labels say?": (
            "games by which a total differs from its parts, in the experiment's own table",
            equations.miscounted_games(pd.read_csv(table3)),
        ),
    }
    found = [
        Verdict(question, measure, exact(value), threshold, "no", "yes")
        for question, (measure, value) in agreements.items()
    ]
    yield "verdicts", Verdicts(found, NOTE)
    rows = [{"quantity": f"largest gap in {name}", "value": v} for name, v in derivatives.items()]
    rows += [{"quantity": v.measure, "value": v.interval.estimate} for v in found[1:]]
    yield "table", Table(pd.DataFrame(rows), NOTE, f"The checks, on {len(games):,} games.")
    caption = (
        "The formulas against finite differences of the stated model. With the model's draw score "
        "the gap falls with the square of the step, until rounding takes over; with ½ it stays."
    )
    yield "figure", Plot(errors_by_step(equations.errors_by_nudge(prior, games)), NOTE, caption)
