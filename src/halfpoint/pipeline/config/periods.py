"""Rating periods, and the windows that they form."""

import datetime
from typing import Literal

from pydantic import PositiveInt, StrictInt

from halfpoint.pipeline.config.section import Section

Length = Literal["day", "week", "month", "quarter", "half-year", "year"]


class Periods(Section):
    """How the games are cut into rating periods, and those into windows.

    The games of one period are rated together. Parameters are chosen on the tuning window, and
    forecasts are judged on the test window, which follows it.
    """

    length: Length | PositiveInt | None = None
    """The length of a period: `day`, `week`, `month`, `quarter`, `half-year`, `year`, or how many
    of the file's period numbers make one. By default quarters, or the numbers as given."""
    tune_from: StrictInt | datetime.date
    """The date or period number at which the tuning window starts. Earlier games only build up the
    ratings."""
    test_from: StrictInt | datetime.date | None
    """The same for the test window. With `null` there is none, as in the paper."""
