"""Mark the games that the options leave out."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from halfpoint.archives.options import ReadOptions
from halfpoint.archives.tags import variant_name
from halfpoint.arrays import Mask


def filtered(games: pd.DataFrame, options: ReadOptions) -> dict[str, Mask]:
    """The games that each filter leaves out, under the filter's reason."""
    reasons = {}
    variants = {variant_name(variant) for variant in options.variants}
    if "all" not in variants:
        reasons["other variant"] = _marked(games["variant"], lambda name: name not in variants)
    if options.since is not None or options.until is not None:
        day = games["date"].to_numpy()
        first, last = np.datetime64(options.first_day), np.datetime64(options.last_day)
        reasons["no date to filter by"] = np.isnat(day)
        reasons["outside the dates"] = (day < first) | (day > last)
    if options.events:
        reasons["other event"] = ~_matching(games["event"], options.events)
    if options.exclude_events:
        reasons["excluded event"] = _matching(games["event"], options.exclude_events)
    if options.exclude_terminations:
        terminations = games["termination"]
        reasons["excluded termination"] = _matching(terminations, options.exclude_terminations)
    return reasons


def _matching(column: pd.Series, patterns: Sequence[str]) -> Mask:
    compiled = [re.compile(pattern, re.IGNORECASE) for pattern in patterns]
    return _marked(column, lambda text: any(pattern.search(text) for pattern in compiled))


def _marked(column: pd.Series, test: Callable[[str], bool]) -> Mask:
    # The code of a missing value is -1, which picks the last answer.
    answers = [test(text) for text in [*column.cat.categories.tolist(), ""]]
    return np.array(answers).take(column.array.codes)
