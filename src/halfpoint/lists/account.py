"""What one run read, and what it could not use."""

from collections.abc import Mapping
from dataclasses import dataclass

from halfpoint.archives.read import Archive
from halfpoint.lists.ledger import Ledger
from halfpoint.lists.wording import counted, some


@dataclass(frozen=True)
class Account:
    archive: Archive
    unplaced: int  # clean games whose time is too vague for a period
    newcomers: tuple[str, ...] | None = None  # for a resumed list

    @property
    def left_out(self) -> Mapping[str, int]:
        """Records that were not rated, by reason."""
        return {**self.archive.left_out, **({"no period": self.unplaced} if self.unplaced else {})}

    def lines(self, ledger: Ledger) -> list[str]:
        lines = self.archive.summary().splitlines()
        if self.unplaced:
            calendar = ledger.calendar
            lines.append(
                f"Also left out: {counted(self.unplaced, 'game')} that can't be placed in a "
                f"{calendar.unit}."
            )
            has_year = self.archive.games["date_precision"] == "year"
            if self.newcomers is None and calendar.dated and calendar.span < 12 and has_year.any():
                lines[-1] += " --period year would rate those with only a year."
        if self.newcomers:
            lines.append(f"New to the list: {some(self.newcomers)}.")
        if self.newcomers is None and ledger.start is not None:
            lines.append(_describe_start(ledger))
        return lines


def _describe_start(ledger: Ledger) -> str:
    assert ledger.start is not None
    players, listed = ledger.timeline.players, ledger.start["player"]
    unmatched = players[ledger.game_counts == 0].tolist()
    text = f"Start list: {len(listed) - len(unmatched):,} matched, {len(unmatched):,} unmatched"
    text += f" ({some(unmatched)})." if unmatched else "."
    if unrated := players.difference(listed).tolist():
        text += f" Not on it, and so starting unrated: {some(unrated)}."
    return text
