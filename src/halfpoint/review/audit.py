"""What one experiment has finished: its verdicts and exhibits, study by study."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from markupsafe import Markup

from halfpoint.output.numbers import with_interval
from halfpoint.pipeline.records.base import Exhibit
from halfpoint.pipeline.shipped import PACKAGE

OUR_METHODS = re.compile(r"\b(halfpoint|glickman-ep|smoother)\b")


@dataclass(frozen=True)
class Finding:
    """A saved verdict. An end that is None is unbounded."""

    question: str
    outcome: str
    measure: str
    estimate: float | None
    low: float | None
    high: float | None
    threshold: float
    note: str
    exhibit: str | None = None
    noise: float = 0.0

    @property
    def value(self) -> str:
        """The estimate with its interval."""
        return with_interval(self.estimate, self.low, self.high, self.noise)

    @property
    def ours(self) -> bool:
        """Whether it judges one of this project's methods, and not the paper's."""
        return bool(OUR_METHODS.search(self.question))


@dataclass(frozen=True)
class Part:
    """One rule's verdicts, and its exhibits by name, such as `figure-optimism`."""

    findings: list[Finding]
    exhibits: dict[str, Exhibit]

    @classmethod
    def load(cls, files: Sequence[Path]) -> Self:
        """From the rule's outputs. A verdict that names no exhibit gets the first figure."""
        exhibits = {f.stem: Exhibit.load(f) for f in files if f.parent.name == "exhibits"}
        first = min(exhibits, key=lambda name: not exhibits[name].image, default=None)
        judged = (json.loads(f.read_bytes()) for f in files if f.parent.name == "verdicts")
        findings = [Finding(**saved) for verdicts in judged for saved in verdicts]
        return cls([replace(f, exhibit=f.exhibit or first) for f in findings], exhibits)


@dataclass(frozen=True)
class Chapter:
    """One study's results, under its title and words."""

    target: str
    title: Markup
    words: Markup
    parts: list[Part]

    @classmethod
    def load(cls, target: str, rules: Sequence[Sequence[Path]]) -> Self:
        """From each rule's outputs, and the study's `words.html`, which starts with an h2."""
        text = (PACKAGE / "studies" / target / "words.html").read_text("utf-8")
        title, _, words = text.strip().removeprefix("<h2>").partition("</h2>")
        return cls(target, Markup(title), Markup(words), list(map(Part.load, rules)))

    @property
    def findings(self) -> list[Finding]:
        """Every verdict, in order."""
        return [finding for part in self.parts for finding in part.findings]

    @property
    def exhibits(self) -> dict[str, Exhibit]:
        """Every exhibit, in order."""
        return {name: shown for part in self.parts for name, shown in part.exhibits.items()}

    def split(self) -> tuple[Self, Self]:
        """What it says of the paper's methods, and of ours. A study of ours alone stays whole."""
        if all(finding.ours for finding in self.findings):
            return self, replace(self, parts=[])
        theirs, ours = [], []
        for part in self.parts:
            own = [finding for finding in part.findings if finding.ours]
            others = [finding for finding in part.findings if not finding.ours]
            moved = bool(own) and not others
            theirs.append(Part(others, {} if moved else part.exhibits))
            ours += [Part(own, part.exhibits if moved else {})] if own else []
        return replace(self, parts=theirs), replace(self, parts=ours)


@dataclass(frozen=True)
class Audit:
    """One experiment, as its `contents.json` lists it."""

    folder: Path
    name: str
    description: str
    note: str
    simulated: bool
    option: str  # that names it to `halfpoint run`
    chapters: dict[str, Chapter]
    unfinished: dict[str, str]  # why a study is missing, wholly or in part
    targets: dict[str, list[str]]  # that make each study
    data: dict[str, Exhibit]
    provenance: dict[str, Any]

    @classmethod
    def load(cls, contents: Path) -> Self:
        """Read the list, and the records that it names."""
        folder, listed = contents.parent, json.loads(contents.read_bytes())
        chapters = {
            target: Chapter.load(target, [[folder / file for file in files] for files in rules])
            for target, rules in listed.pop("chapters").items()
        }
        data = Part.load([folder / file for file in listed.pop("data")]).exhibits
        return cls(folder, chapters=chapters, data=data, **listed)

    @property
    def label(self) -> str:
        """Its name, which must own up to simulated games."""
        hidden = self.simulated and "simulated" not in self.name
        return f"{self.name} (simulated)" if hidden else self.name

    @property
    def exhibits(self) -> Mapping[str, Exhibit]:
        """Every exhibit, by name."""
        studies = (chapter.exhibits.items() for chapter in self.chapters.values())
        return {name: shown for items in studies for name, shown in items} | self.data
