"""A config file's keys and values, before they are checked."""

from pathlib import Path
from typing import Any

import yaml

from halfpoint.errors import InputError


class _SingleKeys(yaml.SafeLoader):
    """Refuses a repeated key, of which PyYAML would keep the last in silence."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        mapping = super().compose_mapping_node(anchor)
        lines: dict[str, int] = {}
        for key, _ in mapping.value:
            name, line = str(key.value), key.start_mark.line + 1
            if name in lines:
                raise ValueError(f"the key `{name}` on line {line} repeats line {lines[name]}.")
            lines[name] = line
        return mapping


def read_config(path: Path | str) -> Any:
    """Parse a YAML file, or raise an `InputError` that names the faulty line."""
    try:
        with Path(path).open("rb") as file:
            return yaml.load(file, _SingleKeys)
    except (yaml.YAMLError, ValueError) as error:  # an impossible date is a ValueError too
        raise InputError(f"{path} is not valid YAML: {error}") from None
