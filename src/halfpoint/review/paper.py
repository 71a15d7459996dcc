"""Set several experiments side by side, as one page and as the same text in a PDF."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from halfpoint.model.published import TABLE_1, TABLE_2
from halfpoint.output.atomic import write_text
from halfpoint.output.tables import Cells
from halfpoint.pipeline.records.base import Exhibit
from halfpoint.review.audit import Audit, Chapter, Finding
from halfpoint.review.claims import Claim, claims
from halfpoint.review.page import render
from halfpoint.review.typesetting import typeset


@dataclass
class Review:
    """What the paper's text asks of the experiments. Any study may be missing from any of them."""

    audits: Sequence[Audit]
    shown: set[str] = field(default_factory=set)

    def claim(self, name: str) -> Claim:
        """One such as `objection_1.cost`."""
        target, _, key = name.partition(".")
        return claims(target)[key]

    def say(self, *names: str, numbers: bool = True) -> str:
        """The conclusions of some claims, and nothing for those that were not tested."""
        said = (self.claim(name).sentences(self.audits, numbers=numbers) for name in names)
        return " ".join(filter(None, said))

    def compared(self, *names: str) -> tuple[list[Claim], dict[str, list[Finding | None]]]:
        """Those of some claims that were tested, and each experiment's verdicts on them."""
        tested = [claim for claim in map(self.claim, names) if claim.findings(self.audits)]
        rows = {audit.label: [claim.finding(audit) for claim in tested] for audit in self.audits}
        return tested, {label: row for label, row in rows.items() if any(row)}

    def chapters(self) -> dict[str, list[tuple[Audit, Chapter]]]:
        """Each study that some experiment has finished, in the order of the reports."""
        found = {
            target: [(a, a.chapters[target]) for a in self.audits if target in a.chapters]
            for target in self.audits[0].targets
        }
        return {target: chapters for target, chapters in found.items() if chapters}

    def verdicts(self, target: str) -> dict[str, list[tuple[str, Finding]]]:
        """A study's verdicts by question, each with its experiment.

        One that uses no experiment's games stands once, with no name, as the first one has it.
        """
        found: dict[str, dict[str, Finding]] = {}
        for audit, chapter in self.chapters()[target]:
            for finding in chapter.findings:
                place = audit.label if audit.note in finding.note else ""
                found.setdefault(finding.question, {}).setdefault(place, finding)
        return {question: list(answers.items()) for question, answers in found.items()}

    def take(self, name: str) -> tuple[Audit, Exhibit] | None:
        """An exhibit, unless it is already shown: the first on real games, or else the first."""
        found = [(a, a.exhibits[name]) for a in self.audits if name in a.exhibits]
        found = [(audit, exhibit) for audit, exhibit in found if not exhibit.absent]
        if name in self.shown or not found:
            return None
        self.shown.add(name)
        real = [(a, exhibit) for a, exhibit in found if not a.simulated and a.note in exhibit.note]
        return (real or found)[0]

    def games(self) -> Cells | None:
        """Each experiment's windows."""
        rows = []
        for audit, windows in self._tables("windows"):
            spans = windows.set_index("window").fillna("")
            rows.append(
                {"experiment": audit.label}
                | {f"games_to_{window}": games for window, games in spans["games"].items()}
                | {"from": str(spans["first"].iloc[0]), "to": str(spans["last"].iloc[-1])}
            )
        return Cells.of(pd.DataFrame(rows)) if rows else None

    def log_losses(self, treatment: str) -> Cells | None:
        """Each system's test log-loss in each experiment, with the peers where they were run."""
        contests = {a.label: t for n in ("baselines_leads", "peers") for a, t in self._tables(n)}
        columns = {}
        for label, leads in contests.items():
            rows = leads[(leads["treatment"] == treatment) & (leads["tags"] == leads["tags"].any())]
            rows = rows[rows["system"] != "odds"]  # which some games lack
            ours = {"halfpoint": rows["halfpoint"].iloc[0]}
            columns[label] = ours | rows.set_index("system")["log_loss"].to_dict()
        if not columns:
            return None
        table = pd.DataFrame(columns)
        table = table.loc[(table - table.min()).mean(axis=1).sort_values().index]
        cells = Cells.of(table.reset_index(names="system"))
        return replace(cells, headings=["System", *columns])

    def _tables(self, name: str) -> list[tuple[Audit, pd.DataFrame]]:
        found = ((audit, audit.exhibits.get(f"table-{name}")) for audit in self.audits)
        return [(a, pd.read_csv(a.folder / e.file)) for a, e in found if e and not e.absent]


def write_review(
    contents: list[Path],
    page: Path,
    pdf: Path,
    names: Path,
    missing: dict[str, str],
    tables_only: Sequence[str] = (),
) -> None:
    """Write both forms, and the `names` of the experiments whose tables go with them.

    `missing` says why others are left out. Those in `tables_only` are not in the text.
    """
    finished = [Audit.load(path) for path in contents]
    audits = [audit for audit in finished if audit.name not in tables_only] or finished
    facts = {
        "review": Review(audits),
        "audits": audits,
        "missing": missing,
        "unshown": [audit.name for audit in finished if audit not in audits],
        "published": {"optimised": TABLE_1, "ICCF's": TABLE_2},
    }
    html = render("review.html.jinja", facts)
    typeset(html, page.parents[1], pdf)
    write_text(html, page)
    write_text(json.dumps([audit.name for audit in finished]), names)
