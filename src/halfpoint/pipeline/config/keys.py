"""The keys of a schema, for hints and for the reference in docs/config.md."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel


@dataclass(frozen=True)
class Key:
    """One row of the reference."""

    name: str  # with its section, as in `periods.length`
    default: str
    meaning: str


def list_keys(model: type[BaseModel]) -> list[Key]:
    """Every key that holds a value, in the schema's order."""
    schema = model.model_json_schema()

    def within(section: dict[str, Any], prefix: str) -> Iterator[Key]:
        for name, key in section["properties"].items():
            inner = schema["$defs"].get(
                key.get("anyOf", [key])[0].get("$ref", "").split("/")[-1], {}
            )
            if "properties" in inner:
                yield from within(inner, f"{prefix}{name}.")
                continue
            default = f"`{json.dumps(key['default'])}`" if "default" in key else ""
            default = "required" if name in section.get("required", ()) else default
            yield Key(prefix + name, default, " ".join(key.get("description", "").split()))

    return list(within(schema, ""))
