"""Which systems are compared, and on which games."""

from halfpoint.pipeline.config.section import Section, Share


class Baselines(Section):
    """The contest of forecasts in the target `baselines`."""

    systems: tuple[str, ...] | None = None
    """The systems to compare, by default all. Those that a verdict needs are always added."""
    top_share: Share = 0.1
    """The share of the test games that count as top games, by their players' mean rating."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    baselines: Baselines = Baselines()
