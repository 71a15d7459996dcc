"""Turn the words of `halfpoint run` into runs of Snakemake."""

import logging
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from snakemake import cli
from snakemake.exceptions import print_exception
from snakemake.logging import logger

from halfpoint.errors import InputError
from halfpoint.pipeline.config.plan import config_file, gather_experiments
from halfpoint.pipeline.outdated import OUTDATED, PendingOutputs
from halfpoint.pipeline.progress import Progress
from halfpoint.pipeline.shipped import SHIPPED

# The user's options that say which results are meant, and when they are up to date.
KEPT = (
    *("snakefile", "configfile", "config", "directory", "rerun_triggers", "quiet"),
    *("software_deployment_method", "use_conda", "conda_prefix"),
)


class Launch:
    """One command. `words` are its targets and Snakemake's options."""

    def __init__(self, words: list[str], experiments: list[str], slurm: bool, details: bool):
        # Ours come first: an option's list of values ends at the next option, not at a target.
        ours = [*_profile(slurm), "--snakefile", str(SHIPPED / "Snakefile"), "--rerun-incomplete"]
        self.parser, self.given = cli.parse_args([*ours, *words])
        given = self.given
        if experiments and given.configfile:
            raise InputError("Give either --experiment or --configfile.")
        if files := [config_file(experiment) for experiment in experiments]:
            gather_experiments(files, {})  # Snakemake's own message on broken YAML names no line
            given.configfile = [file.resolve() for file in files]
        if len(files) > 1 or "review" in given.targets:
            given.snakefile = str(SHIPPED / "workflow/several.smk")
        defaults = self._beside()
        if given.cores is None and given.jobs is None:
            given.cores = defaults.cores
        # Our jobs never reach Snakemake's default limit. Under any limit, it wakes its scheduler
        # once a second for each job that has finished, which takes half a core in a long run.
        if vars(given.max_jobs_per_timespan) == vars(defaults.max_jobs_per_timespan):
            given.max_jobs_per_timespan = None
        asked = given.quiet is not None, given.verbose, given.printshellcmds, given.logger
        self.plain = details or given.dryrun or any(asked)

    def run(self) -> int:
        """Make the targets. Then publish or verify, which no rule may do on its own."""
        given = self.given
        after = [target for target in ("publish", "verify") if target in given.targets]
        given.targets = [target for target in given.targets if target not in after]
        if given.targets or not after:
            self._make()
        if not after or given.dryrun:
            return 0
        from halfpoint.review.publishing import publish  # pandas is slow to import
        from halfpoint.review.verifying import verify

        results = Path(given.directory or "", "results")
        if "publish" in after:
            print(publish(results))
        if "verify" not in after:
            return 0
        named = [each.name for each in gather_experiments(given.configfile or [], {})]
        own, shipped = results / "published/tables", SHIPPED / "results/published/tables"
        found = verify(own if own.exists() else shipped, results, named)
        print(found)
        return 0 if found.passed else 1

    def _make(self) -> None:
        """Run the targets, bring the reports up to date, and say where they are."""
        given, targets = self.given, set(self.given.targets)
        reports = not targets or not targets.isdisjoint({"all", "report", "review"})
        if "review" in targets:
            self._fetch()
        if reports:
            self._find_outdated(*targets, forceall=given.forceall)
        self._snakemake(given, progress := Progress(self.plain))
        if not progress.started or given.dryrun:
            return
        if not reports and any("/" not in target for target in targets - {"fetch"}):
            reports = True
            self._find_outdated("report")
            self._snakemake(self._beside("report"), Progress(self.plain, aside=True))
        if "review" in targets:
            print("The review is results/review/review.pdf, and review.html beside it")
            return
        for folder in progress.results:
            print(f"The report is {folder}/report.html" if reports else f"Results are in {folder}/")

    def _fetch(self) -> None:
        """Get the archives first, so that the review can go on without one that can't be had."""
        fetch = self._beside("fetch", keep_going=True, dryrun=self.given.dryrun)
        with suppress(SystemExit):
            self._snakemake(fetch, Progress(self.plain, aside=True))

    def _find_outdated(self, *targets: str, forceall: bool = False) -> None:
        """A report shows whatever else is finished, but must neither redo it nor show it stale."""
        OUTDATED.clear()
        if any(Path(self.given.directory or "").glob("results/*/exhibits")):
            pending = PendingOutputs()
            dry_run = self._beside(*targets, dryrun=True, forceall=forceall, quiet=None)
            with suppress(SystemExit):
                self._snakemake(dry_run, pending)
            OUTDATED.update(pending.files)

    def _beside(self, *targets: str, **options: object) -> Namespace:
        """The options of a run of our own, on this machine and about the same results."""
        defaults = cli.parse_args(["--cores", "all", "--rerun-incomplete", *targets])[1]
        kept = {name: getattr(self.given, name) for name in KEPT}
        return Namespace(**vars(defaults) | kept | options)

    def _snakemake(self, options: Namespace, shown: logging.Filter) -> None:
        logger.addFilter(shown)
        try:
            succeeded = cli.args_to_api(Namespace(**vars(options)), self.parser)
        except Exception as error:
            print_exception(error)
            succeeded = False
        finally:
            logger.removeFilter(shown)
            if isinstance(shown, Progress):
                shown.close()
        if not succeeded:
            raise SystemExit(1)


def _profile(slurm: bool) -> list[str]:
    if slurm and find_spec("snakemake_executor_plugin_slurm") is None:
        raise InputError("--slurm needs the package snakemake-executor-plugin-slurm. Install it.")
    return ["--profile", str(SHIPPED / "workflow/profiles/slurm")] if slurm else []
