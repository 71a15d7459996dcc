"""The referee's page: saved verdicts, figures and tables, in one file that works offline."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from halfpoint.output.numbers import number, with_interval
from halfpoint.pipeline.records.base import Exhibit


@dataclass(frozen=True)
class Chapter:
    """One study's part of the page."""

    target: str
    title: Markup
    words: Markup
    verdicts: list[dict[str, Any]]
    exhibits: list[Exhibit]

    @classmethod
    def load(cls, words: Path, files: Sequence[Path]) -> Self:
        """From a study's `words.html`, which starts with its title in an h2, and its files."""
        title, _, text = words.read_text("utf-8").strip().removeprefix("<h2>").partition("</h2>")
        judged = (path for path in files if path.parent.name == "verdicts")
        verdicts = [verdict for path in judged for verdict in json.loads(path.read_bytes())]
        return cls(words.parent.name, Markup(title), Markup(text), verdicts, load_exhibits(files))


def load_exhibits(files: Sequence[Path]) -> list[Exhibit]:
    """Those among some rules' outputs, in order."""
    return [Exhibit.load(path) for path in files if path.parent.name == "exhibits"]


def render(template: Path, results: Path, facts: Mapping[str, Any]) -> str:
    """Fill the template. Images are embedded from the experiment's folder of `results`."""
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.globals |= {"number": number, "with_interval": with_interval}
    pages.filters["embedded"] = lambda image: base64.b64encode(
        (results / image).read_bytes()
    ).decode()
    return pages.from_string(template.read_text("utf-8")).render(facts)
