"""Fill a template with saved records, as one page that works offline."""

import base64
import io
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from PIL import Image

from halfpoint.output.numbers import number
from halfpoint.output.tables import Cells
from halfpoint.review import claims

TEMPLATES = Path(__file__).with_name("templates")
WIDEST = 130  # characters of a table
EXHIBIT = re.compile(r'<figure id="([^"]+)"')
REFERENCE = re.compile(r'<span data-exhibit="([^"]+)"></span>')


class Glossary:
    """Hands out each term's definition once, where the term is first used."""

    def __init__(self) -> None:
        self.waiting = tomllib.loads((TEMPLATES / "terms.toml").read_text("utf-8"))

    def first_used(self, html: str) -> dict[str, str]:
        """The terms of some HTML that nothing earlier had, and those of their definitions."""
        text = Markup(html.replace("<td", " <td").replace("<th", " <th")).striptags()
        found: dict[str, str] = {}
        while new := [t for t, entry in self.waiting.items() if re.search(entry["used_as"], text)]:
            found |= {term: self.waiting.pop(term)["means"] for term in new}
            text = " ".join(found.values())
        return found


def render(template: str, facts: Mapping[str, Any]) -> str:
    """The page, with its exhibits numbered in the order in which they stand."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals |= {"claims": claims, "glossary": Glossary()}
    pages.filters |= {"number": number, "embedded": _embedded, "narrowest": _narrowest}
    pages.filters |= {"listed": claims.listed, "folded": _folded}
    html = pages.get_template(template).render(facts)
    numbers = {name: k + 1 for k, name in enumerate(EXHIBIT.findall(html))}
    return REFERENCE.sub(lambda found: f"Exhibit&nbsp;{numbers[found[1]]}", html)


def _embedded(image: Path) -> str:
    """A PNG as a URL. A palette makes it a third of the size."""
    packed = io.BytesIO()
    with Image.open(image) as whole:
        whole.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(packed, "PNG")
    return f"data:image/png;base64,{base64.b64encode(packed.getvalue()).decode()}"


def _folded(cells: Cells) -> list[Cells]:
    """A table in blocks of columns that fit a page. Each repeats the columns that name a row."""
    naming = list(range(cells.numeric.index(True) if any(cells.numeric) else 0))[:3]
    blocks: list[list[int]] = [naming.copy()]
    for k in range(len(naming), len(cells.headings)):
        starts = cells.headings[k] not in ("Low", "High")  # an interval stays with its estimate
        if starts and _narrowest(_columns(cells, [*blocks[-1], k])) > WIDEST:
            blocks += [naming.copy()] if blocks[-1] != naming else []
        blocks[-1].append(k)
    return [_columns(cells, block) for block in blocks]


def _columns(cells: Cells, kept: list[int]) -> Cells:
    rows = [[row[k] for k in kept] for row in cells.rows]
    return Cells([cells.headings[k] for k in kept], [cells.numeric[k] for k in kept], rows)


def _narrowest(cells: Cells) -> int:
    """A table's width in characters, with every line broken that can be. Print scales to it."""
    columns = zip(cells.headings, *cells.rows, strict=True)
    return sum(2 + max(map(len, " ".join(column).split()), default=0) for column in columns)
