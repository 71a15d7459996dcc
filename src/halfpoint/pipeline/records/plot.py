"""A figure of results, as PDF and PNG."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from halfpoint.output.figures import save_figure
from halfpoint.pipeline.records.base import Exhibit, within_results


@dataclass(frozen=True)
class Plot:
    """A figure from `new_figure`, with the note on the games behind it."""

    figure: Figure
    note: str
    caption: str

    def save(self, paths: Sequence[Path]) -> None:
        """Write the PDF, the PNG and the exhibit."""
        pdf, png, exhibit = paths
        save_figure(self.figure, [pdf, png], self.note, self.caption)
        Exhibit(within_results(pdf), self.caption, self.note, within_results(png)).save(exhibit)
