"""Gather an experiment's finished results and their provenance into one page."""

import platform
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import yaml

from halfpoint.output.atomic import write_text
from halfpoint.pipeline.config.experiment import Experiment
from halfpoint.pipeline.fingerprints import checksum
from halfpoint.review.page import Chapter, load_exhibits, render

PACKAGES = (
    *("halfpoint", "snakemake", "numpy", "scipy", "pandas", "pyarrow", "numba"),
    *("pymc", "nutpie", "arviz", "statsmodels", "matplotlib"),
)


def write_report(
    shown: list[Path],
    data: list[Path],
    sources: list[Path],
    start: list[Path],
    official: list[Path],
    words: list[Path],
    template: Path,
    page: Path,
    config: Path,
    counts: list[int],
    experiment: Experiment,
    shipped: str | None,
    commit: str,
) -> None:
    """Write the page and the full config. Study k has `words[k]` and `counts[k]` of the `shown`."""
    settings = yaml.safe_dump(
        experiment.model_dump(mode="json"),
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
    )
    files = iter(shown)
    facts = {
        "experiment": experiment,
        "option": f"--experiment {shipped or config}",
        "sections": [
            Chapter.load(text, list(islice(files, count)))
            for text, count in zip(words, counts, strict=True)
        ],
        "data": load_exhibits(data),
        "checksums": {str(path): checksum(path) for path in (*sources, *start, *official)},
        "versions": {"Python": platform.python_version()} | {p: version(p) for p in PACKAGES},
        "commit": commit,
        "config": settings,
    }
    write_text(settings, config)
    write_text(render(template, page.parent, facts), page)
