"""Gather an experiment's finished results and their provenance into one page."""

import platform
from collections.abc import Mapping
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import yaml
from pooch import file_hash

from halfpoint.atomic import atomic_path
from halfpoint.config.experiment import Experiment
from halfpoint.presentation.report import read_exhibits, read_section, render

PACKAGES = (
    *("halfpoint", "snakemake", "numpy", "scipy", "pandas", "pyarrow", "numba"),
    *("pymc", "arviz", "statsmodels", "matplotlib"),
)


def write_report(
    shown: list[Path],
    data: list[Path],
    sources: list[Path],
    start: list[Path],
    official: list[Path],
    prose: list[Path],
    template: Path,
    page: Path,
    config: Path,
    sections: Mapping[str, int],
    experiment: Experiment,
    shipped: str | None,
    commit: str,
) -> None:
    """`sections` says how many of the `shown` files belong to each target, in order."""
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
            read_section(target, words, list(islice(files, count)))
            for (target, count), words in zip(sections.items(), prose, strict=True)
        ],
        "data": read_exhibits(data),
        "checksums": {str(path): file_hash(path) for path in (*sources, *start, *official)},
        "versions": {"Python": platform.python_version()} | {p: version(p) for p in PACKAGES},
        "commit": commit,
        "config": settings,
    }
    for path, text in ((config, settings), (page, render(template, facts))):
        with atomic_path(path) as partial:
            partial.write_text(text, encoding="utf-8")
