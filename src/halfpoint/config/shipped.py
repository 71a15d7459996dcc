"""Where the Snakefile, its rules and the example experiments are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds them in the package. In a checkout, they lie at the top.
PIPELINE = _PACKAGE / "pipeline" if (_PACKAGE / "pipeline").is_dir() else _PACKAGE.parents[1]


def examples() -> dict[str, Path]:
    """The shipped configs, by the name of their experiment."""
    paths = sorted((PIPELINE / "config").glob("*.yaml"))
    return {"simulated" if path.stem == "config" else path.stem: path for path in paths}
