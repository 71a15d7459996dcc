"""Run the pipeline in this folder: the paper's figures, the audit and its report."""

import argparse
import logging
import sys
from pathlib import Path

from halfpoint.errors import InputError
from halfpoint.pipeline.shipped import SHIPPED, examples, study_names

USAGE = (
    "halfpoint run [TARGET...] [--experiment NAME|FILE] [--slurm] [--details] [snakemake option]"
)
TARGETS = (
    "Targets: a study ({}); objections, which is the three objections and baselines; or all, the "
    "default, which is every study but ablation and peers, and report.html. Results go to "
    "results/<experiment>/. Other options go to Snakemake: -n lists the jobs, and -c N uses N "
    "cores in place of all."
)
OWN = ("--experiment", "--slurm", "--details")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Hand every word after `run` to `own_parser`, and the rest to Snakemake."""
    # Most options are Snakemake's, so this parser must take none for its own.
    parser.prefix_chars = "\0"
    parser.add_argument("words", nargs=argparse.REMAINDER)


def own_parser() -> argparse.ArgumentParser:
    """The few options that are not Snakemake's."""
    parser = argparse.ArgumentParser(
        "halfpoint run",
        USAGE,
        __doc__,
        epilog=TARGETS.format(", ".join(study_names())),
        allow_abbrev=False,
    )
    parser.add_argument(
        "--experiment",
        metavar="NAME|FILE",
        help=f"a YAML file, or one of: {', '.join(examples())} "
        "(default: config/config.yaml if this folder has one, else simulated)",
    )
    parser.add_argument(
        "--example",
        nargs="?",
        const="simulated",
        choices=examples(),
        metavar="NAME",
        help="print one of those experiments' config, to save and edit, and run nothing",
    )
    parser.add_argument("--slurm", action="store_true", help="submit the jobs to Slurm")
    parser.add_argument(
        "--details", action="store_true", help="show Snakemake's block for each job"
    )
    return parser


def run(arguments: argparse.Namespace) -> None:
    """Print an example config, or run the workflow."""
    words = []
    for word in arguments.words:
        # A flag takes the place of each of our options, to end a list such as that of `-q rules`.
        words += ["--rerun-incomplete", word] if word.partition("=")[0] in OWN else [word]
    own, words = own_parser().parse_known_args(words)
    if own.example:
        sys.stdout.write(examples()[own.example].read_text(encoding="utf-8"))
        return
    from snakemake import cli

    # Ours come first: an option's list of values ends at the next option, not at a target.
    ours = ["--configfile", str(_config_file(own.experiment))] if own.experiment else []
    ours += ["--profile", _slurm_profile()] if own.slurm else []
    words = [*ours, "--snakefile", str(SHIPPED / "Snakefile"), "--rerun-incomplete", *words]
    given = cli.parse_args(words)[1]
    if own.experiment and given.configfile != [Path(ours[1])]:
        raise InputError("Give either --experiment or --configfile.")
    if given.cores is None and given.jobs is None:
        words = ["--cores", "all", *words]
    logging.getLogger("halfpoint").setLevel(logging.WARNING)  # each job keeps its notes in a log
    asked = given.dryrun, given.quiet is not None, given.verbose, given.printshellcmds, given.logger
    if own.details or any(asked):
        cli.main(words)
    else:
        _run_with_progress(words, whole=not given.targets or "all" in given.targets)


def _run_with_progress(words: list[str], whole: bool) -> None:
    from snakemake import cli
    from snakemake.logging import logger

    from halfpoint.pipeline.progress import Progress

    logger.addFilter(progress := Progress())
    try:
        cli.main(words)
    except SystemExit as ending:
        if ending.code:
            raise
    finally:
        logger.removeFilter(progress)
        progress.close()
    if progress.started:
        report = Path(progress.results, "report.html")
        print(
            f"The report is {report}"
            if whole and report.exists()
            else f"The results are in {progress.results}/"
        )


def _config_file(experiment: str) -> Path:
    from halfpoint.pipeline.config.experiment import load_experiment

    path = Path(experiment) if Path(experiment).is_file() else examples().get(experiment)
    if path is None:
        raise InputError(f"{experiment} is neither a file nor one of: {', '.join(examples())}.")
    load_experiment(path)  # Snakemake's own message on broken YAML names no line
    return path.resolve()


def _slurm_profile() -> str:
    from importlib.util import find_spec

    if find_spec("snakemake_executor_plugin_slurm") is None:
        raise InputError("--slurm needs the package snakemake-executor-plugin-slurm. Install it.")
    return str(SHIPPED / "workflow/profiles/slurm")
