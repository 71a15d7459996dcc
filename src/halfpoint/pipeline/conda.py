"""The environment in which `--sdm conda` runs the jobs."""

import sys
from importlib.metadata import requires
from pathlib import Path

import yaml

from halfpoint.output.atomic import write_text


def write_environment(path: Path) -> Path:
    """This Python and all that halfpoint requires, but not halfpoint itself.

    A job runs the very code that the workflow has hashed, wherever that is installed.
    """
    packages = [package for package in requires("halfpoint") or () if "extra ==" not in package]
    python = "python={}.{}".format(*sys.version_info)
    environment = {
        "channels": ["conda-forge"],
        "dependencies": [python, "pip", {"pip": packages}],
    }
    write_text(yaml.safe_dump(environment), path)
    return path.resolve()
