"""Gather an experiment's finished results and their provenance into one page."""

import json
import platform
from importlib.metadata import version
from pathlib import Path

import yaml

from halfpoint.output.atomic import write_text
from halfpoint.pipeline.config.experiment import Experiment
from halfpoint.pipeline.fingerprints import checksum
from halfpoint.review.audit import Audit
from halfpoint.review.page import render

PACKAGES = (
    *("halfpoint", "snakemake", "numpy", "scipy", "pandas", "pyarrow", "numba"),
    *("pymc", "nutpie", "arviz", "statsmodels", "matplotlib"),
)


def write_report(
    data: list[Path],
    sources: list[Path],
    page: Path,
    config: Path,
    contents: Path,
    chapters: dict[str, list[list[Path]]],
    unfinished: dict[str, str],
    targets: dict[str, list[str]],
    experiment: Experiment,
    shipped: str | None,
    commit: str,
) -> None:
    """Write the page, the full config, and the list of contents from which a review is made.

    `chapters` has the outputs of each study's rules, and `unfinished` says why others are missing.
    """
    settings = yaml.safe_dump(
        experiment.model_dump(mode="json"),
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
    )

    def records(files: list[Path]) -> list[str]:
        saved = (file for file in files if file.parent.name in ("verdicts", "exhibits"))
        return [file.relative_to(page.parent).as_posix() for file in saved]

    listed = {
        "name": experiment.name,
        "description": experiment.description,
        "note": experiment.note,
        "simulated": experiment.simulation is not None,
        "option": f"--experiment {shipped or config}",
        "chapters": {target: list(map(records, rules)) for target, rules in chapters.items()},
        "unfinished": unfinished,
        "targets": targets,
        "data": records(data),
        "provenance": {
            "commit": commit,
            "origin": experiment.archive and experiment.archive.address,
            "seed": experiment.seed,
            "papers_own_games": experiment.compare_with_paper,
            "versions": {"Python": platform.python_version()} | {p: version(p) for p in PACKAGES},
            "checksums": {str(path): checksum(path) for path in sources},
        },
    }
    write_text(settings, config)
    write_text(json.dumps(listed, indent=1, ensure_ascii=False), contents)
    facts = {"audit": Audit.load(contents), "config": settings}
    write_text(render("report.html.jinja", facts), page)
