"""How a rule calls a step, and how it knows that the step's code has changed."""

import ast
import hashlib
import inspect
import logging
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from halfpoint.errors import ConvergenceError, InputError

SOURCE = Path(__file__).parents[2]


def describe_call(function: str, settings: Mapping[str, Any], note: str) -> dict[str, Any]:
    """Everything but its files that decides what `module.function` writes.

    Snakemake reruns a job when this changes. Only a step that takes a `note` depends on it.
    """
    module, _, name = f"halfpoint.steps.{function}".rpartition(".")
    functions = {f.name: f for f in _syntax(module).body if isinstance(f, ast.FunctionDef)}
    labelled = any(argument.arg == "note" for argument in functions[name].args.args)
    settings = {"note": note, **settings} if labelled else dict(settings)
    return {"module": module, "function": name, "code": code_hash(module), "settings": settings}


def code_hash(module: str) -> str:
    """A digest of a module and all of ours that it imports, blind to comments and layout."""
    seen, waiting = set(), {module}
    while waiting:
        seen |= waiting
        waiting = {name for importer in waiting for name in _imports(importer)} - seen
    return hashlib.sha256(b"".join(map(_digest, sorted(seen)))).hexdigest()[:16]


def run_job(job: Any) -> None:
    """Call the step of a Snakemake job.

    It gets its settings, its named files, and those of its wildcards and `threads` that it takes.
    """
    call = job.params.call
    notes = logging.getLogger("halfpoint")
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setLevel(logging.WARNING)
    notes.handlers = [logging.FileHandler(job.log[0], "w", encoding="utf-8"), terminal]
    notes.setLevel(logging.INFO)
    files = {
        name: Path(paths) if isinstance(paths, str) else [Path(path) for path in paths]
        for name, paths in (*job.input.items(), *job.output.items())
    }
    try:
        function = getattr(import_module(call["module"]), call["function"])
        offered = {**dict(job.wildcards.items()), "threads": job.threads}
        taken = {k: v for k, v in offered.items() if k in inspect.signature(function).parameters}
        function(**files, **call["settings"], **taken)
    except (InputError, ConvergenceError) as error:
        notes.error("halfpoint: %s", error)
        sys.exit(2)
    except Exception:
        notes.exception("The step %s failed.", call["function"])
        sys.exit(1)


def _path(module: str) -> Path:
    return SOURCE.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _syntax(module: str) -> ast.Module:
    return ast.parse(_path(module).read_bytes())


@cache
def _digest(module: str) -> bytes:
    return hashlib.sha256(ast.dump(_syntax(module)).encode()).digest()


@cache
def _imports(module: str) -> frozenset[str]:
    def names() -> Iterator[str]:
        for node in ast.walk(_syntax(module)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module
                yield from (f"{node.module}.{alias.name}" for alias in node.names)

    return frozenset(n for n in names() if n.startswith("halfpoint.") and _path(n).is_file())
