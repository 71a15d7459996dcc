"""One event under every ranking, and under a range of penalties."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.standings.csato import generalised_row_sum, least_squares
from halfpoint.standings.event import Event
from halfpoint.standings.evidence import DAVIDSON, fit_by_evidence
from halfpoint.standings.fit import Fit, fit_counts
from halfpoint.standings.penalty import ARTICLE_PENALTY, Penalty
from halfpoint.standings.result import Standings, rank_event
from halfpoint.standings.tiebreaks import tiebreaks
from halfpoint.standings.zermelo import ranks, zermelo_scores

RANKINGS = {
    "points": "Points, Buchholz",
    "sonneborn_berger": "Points, Sonneborn-Berger",
    "row_sum": "Generalised row sum",
    "least_squares": "Least squares",
    "davidson": "Davidson",
    "default": "Zermelo, default",
    "article": "Zermelo, λ = 0.001",
}


def zermelo_ranks(fit: Fit) -> Integers:
    """Each entrant's rank by the Zermelo score."""
    return ranks(zermelo_scores(fit))


def all_rankings(event: Event, default: Fit) -> pd.DataFrame:
    """Each entrant's rank under each of RANKINGS, given the event's default fit.

    For teams, `points` goes by match points and then board points.
    """
    counts = default.counts
    official = tiebreaks(event).loc[counts.players]
    return pd.DataFrame(
        {
            "points": official["points_rank"],
            "sonneborn_berger": ranks(official["points"], official["sonneborn_berger"]),
            "row_sum": ranks(generalised_row_sum(counts)),
            "least_squares": ranks(least_squares(counts)),
            "davidson": zermelo_ranks(fit_by_evidence(counts, DAVIDSON)),
            "default": zermelo_ranks(default),
            "article": zermelo_ranks(fit_counts(counts, Penalty.ridge(ARTICLE_PENALTY))),
        }
    )


def concordance(first: Floats | Integers, second: Floats | Integers) -> float:
    """The share of pairs that two rankings order alike. A tie in either counts half."""
    agree = np.sign(first[:, None] - first) * np.sign(second[:, None] - second)
    return float(1 + agree.sum() / (len(first) * (len(first) - 1))) / 2


@dataclass(frozen=True)
class EventRankings:
    """`ranks` has a column for each of RANKINGS, and `by_penalty` one for each λ."""

    article: Standings
    default: Standings
    ranks: pd.DataFrame
    by_penalty: pd.DataFrame

    def table(self) -> pd.DataFrame:
        """The standings under every ranking, side by side."""
        fitted = ["zermelo_score", "strength", "strength_se", "solidity", "solidity_se"]
        article = self.article.table.set_index("player")
        article = article.filter(["rank", *fitted, "points", "board_points", "points_rank"])
        default = self.default.table.set_index("player")
        interval = default["rank_low"].astype(str) + "–" + default["rank_high"].astype(str)
        linear = self.ranks[["row_sum", "least_squares"]].add_suffix("_rank")
        return (
            article.join(linear)
            .assign(default_rank=default["rank"], default_interval=interval)
            .reset_index()
        )

    def penalty_effects(self) -> pd.DataFrame:
        """How far each λ, and the default, moves the ranking from the article's."""
        article, points = self.ranks["article"].to_numpy(), self.ranks["points"].to_numpy()
        columns = {f"{penalty:g}": rank for penalty, rank in self.by_penalty.items()}
        return pd.DataFrame(
            {
                "penalty": label,
                "top_three": "; ".join(rank.sort_values(kind="stable").index[:3]),
                "entrants_moved": int((rank != article).sum()),
                "largest_move": int((rank - article).abs().max()),
                "pairs_as_in_article": concordance(rank.to_numpy(), article),
                "pairs_as_by_points": concordance(rank.to_numpy(), points),
            }
            for label, rank in (columns | {"default": self.ranks["default"]}).items()
        )


def compare_rankings(event: Event, penalties: Sequence[float] = ()) -> EventRankings:
    """Rank one event in every way, and under each of the article's `penalties`."""
    default = rank_event(event)
    counts = default.fit.counts
    by_penalty = {p: zermelo_ranks(fit_counts(counts, Penalty.ridge(p))) for p in sorted(penalties)}
    return EventRankings(
        article=rank_event(event, ARTICLE_PENALTY),
        default=default,
        ranks=all_rankings(event, default.fit),
        by_penalty=pd.DataFrame(by_penalty, index=counts.players),
    )
