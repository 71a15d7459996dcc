"""How large an effect must be to count."""

from pydantic import PositiveFloat

from halfpoint.pipeline.config.section import Section


class Thresholds(Section):
    """How large an effect must be for a verdict to call it material, that is, large enough to
    matter."""

    rating_points: PositiveFloat = 10.0
    """The smallest material difference in ratings, in points."""
    log_loss: PositiveFloat = 0.002
    """The smallest material difference in forecasts' log-loss, in nats a game."""
    calibration: PositiveFloat = 0.02
    """The smallest material gap between a forecast frequency and the observed one."""
    calibration_slope: PositiveFloat = 0.1
    """The smallest material distance of a calibration slope from 1, its ideal value."""
    draw_slope: PositiveFloat = 0.02
    """The smallest material rise in the log-odds of a draw, per 100 rating points."""
    derivative: PositiveFloat = 1e-5
    """The largest gap allowed between a derivative's formula and finite differences."""
