"""On simulated events: which ranking finds the true order, and does a Swiss gambit pay?"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from halfpoint.evaluation.scores import Interval, clustered_mean
from halfpoint.pipeline.records.verdicts import Verdict
from halfpoint.simulation.swiss import Field, play_swiss
from halfpoint.standings.counts import Counts
from halfpoint.standings.event import Event, event_of_games
from halfpoint.standings.evidence import fit_by_evidence
from halfpoint.standings.fit import Fit
from halfpoint.standings.zermelo import COVERAGE, ranks, zermelo_ranking
from halfpoint.studies.standings.rankings import RANKINGS, all_rankings, concordance

CONTENDERS = 6  # the gambit is played by one of this many top seeds
GAMBITS = {"loss": 0.0, "draw": 0.5}  # the most that they score in round 1
PODIUM = 3


def study_fields(
    fields: Iterable[tuple[str, Field]], generator: np.random.Generator
) -> pd.DataFrame:
    """One row for each event and ranking."""
    return pd.concat(
        [
            _study_field(field, generator).assign(world=world, event=number)
            for number, (world, field) in enumerate(fields)
        ]
    ).reset_index(names="ranking")


def _study_field(field: Field, generator: np.random.Generator) -> pd.DataFrame:
    """Play the event in earnest, then again with the same luck under each gambit."""
    truth = pd.Series(ranks(field.strength), field.names)
    event, fit = _play(field, None)
    earnest = all_rankings(event, fit).rank()  # ties take their mean place
    first = earnest == earnest.min()
    measures = {
        "pairs_in_order": earnest.apply(lambda r: concordance(r.to_numpy(), truth.to_numpy())),
        "rank_error": earnest.sub(truth, axis=0).abs().mean(),
        "best_wins": first.loc[truth.idxmin()] / first.sum(),
    }

    player = int(generator.integers(CONTENDERS))
    before = earnest.iloc[player]
    for name, most in GAMBITS.items():
        after = all_rankings(*_play(field, (player, most))).rank().iloc[player]
        measures[f"places_lost_{name}"] = after - before
        measures[f"paid_{name}"] = (after < before).astype(float)
        measures[f"podium_change_{name}"] = (after <= PODIUM).astype(float) - (before <= PODIUM)

    stated = zermelo_ranking(fit, generator, draws=400)
    true_rank = truth[stated.index]
    default = {
        "interval_covers": true_rank.between(stated["rank_low"], stated["rank_high"]).mean(),
        "stated_above_next": stated["p_above_next"].mean(),
        "truly_above_next": (np.diff(true_rank) > 0).mean(),
    }
    return pd.DataFrame(measures).join(pd.DataFrame(default, index=["default"]))


def _play(field: Field, concession: tuple[int, float] | None) -> tuple[Event, Fit]:
    event = event_of_games(play_swiss(field, concession))
    return event, fit_by_evidence(Counts.tally(event.results))


def mean_over_events(values: pd.Series) -> Interval:
    """The mean of one value an event, with its 95% interval."""
    return clustered_mean(values.to_numpy(), np.arange(len(values)))


def gain(study: pd.DataFrame, measure: str, ranking: str, rival: str) -> Interval:
    """The paired difference of two rankings over the same events."""
    values = study.pivot(index="event", columns="ranking", values=measure)
    return mean_over_events(values[ranking] - values[rival])


def ranking_verdicts(study: pd.DataFrame) -> list[Verdict]:
    """The verdicts of the replayed Swiss events."""
    rivals = {
        "points": "points and Buchholz",
        "least_squares": "least squares",
        "article": "the article's penalty",
    }
    verdicts = [
        Verdict(
            f"On simulated events, does the default recover the true order better than {label}?",
            "gain in the share of pairs in the true order",
            gain(study, "pairs_in_order", "default", rival),
            threshold=0.0,
        )
        for rival, label in rivals.items()
    ]
    return verdicts + [
        Verdict(
            f"On simulated events, does throwing round 1 pay under the ranking “{label}”?",
            "places that a top seed loses by it",
            mean_over_events(study.loc[study["ranking"] == name, "places_lost_loss"]),
            threshold=0.0,
            above="no",
            below="yes",
        )
        for name, label in RANKINGS.items()
        if name in ("points", "default", "article")
    ]


def summarise_recovery(study: pd.DataFrame) -> pd.DataFrame:
    """Means over events, and each ranking's paired gain on points with Buchholz."""
    means = study.groupby("ranking")[["rank_error", "best_wins", "pairs_in_order"]].mean()
    return pd.DataFrame(
        {
            "ranking": label,
            **means.loc[name],
            **_columns("gain_on_points", gain(study, "pairs_in_order", name, "points")),
        }
        for name, label in RANKINGS.items()
    )


def summarise_gambits(study: pd.DataFrame) -> pd.DataFrame:
    """What each gambit costs its player under each ranking."""
    by_ranking = {label: study[study["ranking"] == name] for name, label in RANKINGS.items()}
    return pd.DataFrame(
        {
            "round_1": gambit,
            "ranking": label,
            **_columns("places_lost", mean_over_events(rows[f"places_lost_{gambit}"])),
            "share_of_events_it_paid": rows[f"paid_{gambit}"].mean(),
            "change_in_podium_chance": rows[f"podium_change_{gambit}"].mean(),
        }
        for gambit in GAMBITS
        for label, rows in by_ranking.items()
    )


def summarise_calibration(study: pd.DataFrame) -> pd.DataFrame:
    """The default's stated uncertainty against the truth."""
    default = study[study["ranking"] == "default"]
    claims = {
        "The true rank is in the interval": (COVERAGE, "interval_covers"),
        "An entrant is above the next": (default["stated_above_next"].mean(), "truly_above_next"),
    }
    return pd.DataFrame(
        {"claim": claim, "stated": stated, **_columns("true", mean_over_events(default[measure]))}
        for claim, (stated, measure) in claims.items()
    )


def _columns(name: str, interval: Interval) -> dict[str, float]:
    return {name: interval.estimate, "low": interval.low, "high": interval.high}
