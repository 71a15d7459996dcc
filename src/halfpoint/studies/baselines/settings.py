"""Which systems are compared, and on which games."""

from halfpoint.pipeline.config.section import Section, Share


class Baselines(Section):
    """The `baselines` section."""

    systems: tuple[str, ...] | None = None
    """The systems to compare, by default all. Those that a verdict needs are always added."""
    top_share: Share = 0.1
    """The top players' games are this share of the test games, by mean rating."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    baselines: Baselines = Baselines()
