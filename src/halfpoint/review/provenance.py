"""Which config and which code a result came from."""

import json
import shutil
import subprocess
from importlib.metadata import distribution

from halfpoint.pipeline.config.experiment import Experiment, load_experiment
from halfpoint.pipeline.shipped import SHIPPED, examples


def shipped_name(experiment: Experiment) -> str | None:
    """The name by which `halfpoint run --experiment` knows exactly this experiment."""
    path = examples().get(experiment.name)
    return experiment.name if path and load_experiment(path) == experiment else None


def commit() -> str:
    """That of the checkout, or of the git URL that the package was installed from."""
    if (SHIPPED / ".git").exists() and shutil.which("git"):
        describe = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        found = subprocess.run(describe, cwd=SHIPPED, capture_output=True, text=True)
        return found.stdout.strip() or "unknown"
    origin = json.loads(distribution("halfpoint").read_text("direct_url.json") or "{}")
    return origin.get("vcs_info", {}).get("commit_id", "unknown: not installed from git")
