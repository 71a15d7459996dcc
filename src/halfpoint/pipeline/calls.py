"""How a rule names a step, and how it knows that the step's code has changed."""

import ast
import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

SOURCE = Path(__file__).parents[2]
REGISTRY = "halfpoint.systems.registry"


def describe_call(
    function: str, settings: Mapping[str, Any], note: str, only: Any = None
) -> dict[str, Any]:
    """Everything but its files that decides what `halfpoint.<function>` writes.

    Snakemake reruns a job when this changes. Only a step that takes a `note` depends on it.
    `only` is the registry's entry for the one system that the step runs.
    """
    module, _, name = f"halfpoint.{function}".rpartition(".")
    functions = {f.name: f for f in _syntax(module).body if isinstance(f, ast.FunctionDef)}
    labelled = any(argument.arg == "note" for argument in functions[name].args.args)
    settings = {"note": note, **settings} if labelled else dict(settings)
    settings = TypeAdapter(Any).dump_python(settings)  # plain data, which any Python unpickles
    code = code_hash(module, only and type(only.system).__module__)
    call = {"module": module, "function": name, "code": code, "settings": settings}
    return call | ({"only": repr(only)} if only else {})


def code_hash(module: str, system: str | None = None) -> str:
    """A digest of a module and all of ours that it imports, less docstrings, comments and layout.

    The registry imports every system. A step that runs only one names that `system`'s module, and
    then no other system counts.
    """
    seen, waiting = set(), {module, system or module}
    while waiting:
        seen |= waiting
        followed = waiting - {REGISTRY} if system else waiting
        waiting = {name for importer in followed for name in _imports(importer)} - seen
    digests = (_digest(name, bool(system) and name == REGISTRY) for name in sorted(seen))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def _path(module: str) -> Path:
    path = SOURCE.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _syntax(module: str) -> ast.Module:
    """A module's tree without docstrings, those of attributes too."""
    tree = ast.parse(_path(module).read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
    return tree


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


@cache
def _digest(module: str, functions_only: bool) -> bytes:
    kept = [s for s in _syntax(module).body if isinstance(s, ast.FunctionDef) or not functions_only]
    return hashlib.sha256("".join(map(ast.dump, kept)).encode()).digest()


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
