"""The referee's page: finished verdicts, figures and tables, in one file that works offline."""

import base64
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from PIL import Image


@dataclass(frozen=True)
class Exhibit:
    """A figure, which has an `image`, or a table."""

    file: str  # where its PDF or CSV lies, within the experiment's results
    caption: Markup
    image: str = ""
    table: Markup | None = None
    rows: int = 0


@dataclass(frozen=True)
class Section:
    target: str
    title: Markup
    prose: Markup
    verdicts: list[dict[str, Any]]
    exhibits: list[Exhibit]


def read_section(target: str, prose: Path, files: Sequence[Path]) -> Section:
    """`prose` is HTML that starts with the section's title, in an h2."""
    title, _, words = _text(prose).strip().removeprefix("<h2>").partition("</h2>")
    judged = (path for path in files if path.parent.name == "verdicts")
    verdicts = [verdict for path in judged for verdict in json.loads(_text(path))]
    return Section(target, Markup(title), Markup(words), verdicts, read_exhibits(files))


def read_exhibits(files: Sequence[Path]) -> list[Exhibit]:
    readers = {".png": _figure, ".html": _table}
    return [readers[path.suffix](path) for path in files if path.suffix in readers]


def render(template: Path, facts: Mapping[str, Any]) -> str:
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters |= {"number": number, "with_interval": with_interval}
    return pages.from_string(_text(template)).render(facts)


def number(value: float) -> str:
    """Three significant digits, with an exponent only if it is tiny."""
    if value and abs(value) < 1e-4:
        return f"{value:.1e}".replace("-", "−")
    decimals = 0 if value == round(value) else max(0, 2 - math.floor(math.log10(abs(value))))
    return f"{value:z,.{min(decimals, 5)}f}".replace("-", "−")


def with_interval(verdict: Mapping[str, Any]) -> str:
    """A saved verdict's number, and its interval unless it is exact."""
    if verdict["estimate"] is None:
        return "undefined"
    if verdict["low"] == verdict["high"] == verdict["estimate"]:
        return number(verdict["estimate"])
    low = "−∞" if verdict["low"] is None else number(verdict["low"])
    high = "∞" if verdict["high"] is None else number(verdict["high"])
    return f"{number(verdict['estimate'])} ({low} to {high})"


def _figure(path: Path) -> Exhibit:
    with Image.open(path) as picture:
        caption = Markup.escape(picture.info["Description"])
    image = base64.b64encode(path.read_bytes()).decode()
    return Exhibit(f"{path.parent.name}/{path.stem}.pdf", caption, image=image)


def _table(path: Path) -> Exhibit:
    # The caption stays in view when a wide table scrolls, or a long one is folded.
    before, caption, after = re.split("</?caption>", _text(path))
    table = Markup(before[before.index("<table>") :] + after)
    file = f"{path.parent.name}/{path.stem}.csv"
    return Exhibit(file, Markup(caption), table=table, rows=after.count("<tr>") - 1)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
