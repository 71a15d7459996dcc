"""halfpoint against each rival twice: as its users run it, and under halfpoint's forecaster."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from halfpoint.evaluation.baselines import ODDS, TAGS, odds_forecast, tags_outlook
from halfpoint.evaluation.forecaster import forecast_games
from halfpoint.evaluation.outlook import Outlook
from halfpoint.evaluation.scores import Interval
from halfpoint.pipeline.dataset import Dataset
from halfpoint.pipeline.intervals import columns
from halfpoint.pipeline.records.base import Findings
from halfpoint.pipeline.records.table import Table
from halfpoint.pipeline.records.verdicts import Verdict
from halfpoint.pipeline.scoring import extra_loss, scored
from halfpoint.studies.baselines.comparison import OURS, Forecasts, weakest_lead

AS_RUN, FORECASTER = "as run", "under the forecaster"


class Entry(NamedTuple):
    """`tags` says whether any forecaster sees each game's own tags, ours included."""

    system: str
    treatment: str
    tags: bool


@dataclass(frozen=True)
class Contest:
    """Everybody's scored forecasts of the test window. Ours are always the forecaster's."""

    entries: Mapping[Entry, pd.DataFrame]
    tuning_loss: Mapping[str, float]  # as run
    tagged: bool  # whether the games have tags

    @classmethod
    def of(cls, games: Dataset, outlooks: Mapping[str, Outlook]) -> Self:
        """Every forecaster learns from the first period on. `tags` and `odds` enter if they can."""
        timeline, window, test = games.timeline, games.timeline.periods, games.windows.test
        tuned, first = (len(timeline.scored(range(w.start))) for w in (games.windows.tune, test))
        if published := tags_outlook(timeline, games.windows.tune):
            outlooks = {**outlooks, TAGS: published}
        played = timeline.games[timeline.scored(window)]
        tagged = bool(np.isfinite([played.white_rating, played.black_rating]).any())
        entries, tuning_loss = {}, {}
        for name, seen in outlooks.items():
            for tags in dict.fromkeys([tagged, tagged and name == TAGS]):
                treated = forecast_games(timeline, window, seen, tags)
                as_run = treated if name == OURS else seen.forecast
                for treatment, forecast in ((FORECASTER, treated), (AS_RUN, as_run)):
                    entries[Entry(name, treatment, tags)] = scored(forecast[first:], timeline, test)
                if tags == tagged:
                    tuning = scored(as_run[tuned:first], timeline, games.windows.tune)
                    tuning_loss[name] = tuning["log_loss"].mean()
        if len(odds := scored(odds_forecast(games.games, timeline, test), timeline, test).dropna()):
            entries[Entry(ODDS, AS_RUN, tagged)] = odds
        return cls(entries, tuning_loss, tagged)

    @property
    def as_run(self) -> Forecasts:
        """Those that cover every test game, as their users run them."""
        return {name: self.entries[Entry(name, AS_RUN, self.tagged)] for name in self.tuning_loss}

    def lead(self, rival: Entry) -> Interval:
        """Its log-loss less ours, on the games that it forecasts."""
        theirs = self.entries[rival]
        return extra_loss(theirs, self.entries[rival._replace(system=OURS)].loc[theirs.index])

    def leads(self) -> pd.DataFrame:
        """A row for each rival's entry. In each treatment the best comes first."""
        rows = [
            entry._asdict()
            | {"games": len(forecast), "log_loss": forecast["log_loss"].mean()}
            | {OURS: forecast["log_loss"].mean() - lead.estimate}
            | columns("lead", lead)
            for entry, forecast in self.entries.items()
            if entry.system != OURS
            for lead in [self.lead(entry)]
        ]
        order = {"tags": False, "treatment": False, "lead": True}
        return pd.DataFrame(rows).sort_values([*order], ascending=[*order.values()])

    def verdicts(self, threshold: float, exhibit: str) -> list[Verdict]:
        """Ours must clear the threshold against every rival, in both treatments."""
        leads = {
            f"{entry.system}, {entry.treatment},": self.lead(entry)
            for entry in self.entries
            if entry.system not in (OURS, ODDS) and entry.tags == self.tagged
        }
        asked = {"the other systems": weakest_lead(leads, threshold)}
        if (odds := Entry(ODDS, AS_RUN, self.tagged)) in self.entries:
            asked["the bookmaker"] = "the odds, where there are any,", self.lead(odds)
        return [
            Verdict(
                f"Does {OURS} materially beat {whom}?",
                f"test log-loss of {rival} less that of {OURS}",
                lead,
                threshold,
                exhibit=exhibit,
            )
            for whom, (rival, lead) in asked.items()
        ]

    def tables(self, note: str, remark: str = "") -> Findings:
        """The `headline`, of the best rival in each treatment, and all the `leads`."""
        leads = self.leads()
        best = leads[leads["system"] != ODDS].drop_duplicates(["treatment", "tags"])
        absent = {TAGS: "tuning game has two tags", ODDS: "test game has odds"}
        said = (
            f"A lead is the rival's test log-loss less {OURS}'s, with a 95% interval that allows "
            "for games that share a player. Without tags, no forecaster sees a game's own."
        ) + "".join(
            f" There is no baseline “{name}”, as no {why}."
            for name, why in absent.items()
            if name not in set(leads["system"])
        )
        yield "headline", Table(best, note, f"The lead over the best rival. {said}")
        yield "leads", Table(leads, note, f"The lead over each rival. {said} {remark}".strip())
