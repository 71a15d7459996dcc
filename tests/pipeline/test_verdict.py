import json

import numpy as np
import pytest

from halfpoint.evaluation.scores import Interval
from halfpoint.pipeline.intervals import difference, magnitude, root_mean_square
from halfpoint.pipeline.records.verdicts import Verdict, Verdicts


@pytest.mark.parametrize(
    ("ends", "outcome"),
    [
        ((12, 11, 13), "yes"),
        ((8, 7, 9), "no"),
        ((12, 9, 15), "inconclusive"),
        ((8, 5, 11), "inconclusive"),
        ((np.nan, np.nan, np.nan), "inconclusive"),
    ],
)
def test_a_verdict_needs_the_whole_interval(ends, outcome):
    assert Verdict("Is it large?", "points", Interval(*ends), 10).outcome == outcome


def test_arithmetic_on_intervals():
    assert magnitude(Interval(-2, -3, -1)) == Interval(2, 1, 3)
    assert magnitude(Interval(-1, -3, 1)) == Interval(1, 0, 3)
    assert difference(Interval(10, 7, 13), Interval(1, -3, 5)) == Interval(9, 4, 14)
    assert root_mean_square(np.array([3.0, -3.0] * 5)) == Interval(3, 3, 3)


def test_an_unbounded_interval_is_valid_json(tmp_path):
    Verdicts([Verdict("?", "", Interval(1, 0, np.inf), 2)], "note").save([tmp_path / "v.json"])
    (saved,) = json.loads((tmp_path / "v.json").read_text())
    assert (saved["high"], saved["outcome"]) == (None, "inconclusive")
