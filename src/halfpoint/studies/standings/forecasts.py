"""Forecast each round from the earlier ones. Every penalty is chosen from those rounds alone."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats
from halfpoint.errors import InputError
from halfpoint.evaluation.scores import Interval, clustered_mean, log_loss
from halfpoint.pipeline.records.verdicts import Verdict
from halfpoint.standings.counts import OUTCOMES, Counts
from halfpoint.standings.evidence import BIDIMENSIONAL, DAVIDSON, GLICKMAN, fit_by_evidence
from halfpoint.standings.fit import fit_counts
from halfpoint.standings.penalty import ARTICLE_PENALTY, Penalty

FAMILIES = {"default": BIDIMENSIONAL, "glickman": GLICKMAN, "davidson": DAVIDSON}
FORECASTERS = [*FAMILIES, "frequencies", "frequencies_by_colour", "article"]


def forecast_round(earlier: pd.DataFrame, pairings: pd.DataFrame) -> dict[str, Floats]:
    """Each forecaster's probabilities that White wins, draws and loses."""
    names = pd.concat([rows[side] for rows in (earlier, pairings) for side in ("white", "black")])
    counts = Counts.tally(earlier, pd.Index(sorted(names.unique())))
    white, black = (counts.players.get_indexer(pairings[side]) for side in ("white", "black"))
    colour = ~pairings["neutral"].to_numpy(bool)
    seen = earlier[OUTCOMES].to_numpy().sum(axis=0) + 1
    by_colour = np.tile(seen / seen.sum(), (len(pairings), 1))
    return {
        **{
            name: fit_by_evidence(counts, family).forecast(white, black, colour, averaged=True)
            for name, family in FAMILIES.items()
        },
        "frequencies": (by_colour + by_colour[:, ::-1]) / 2,
        "frequencies_by_colour": by_colour,
        "article": fit_counts(counts, Penalty.ridge(ARTICLE_PENALTY)).forecast(white, black),
    }


def next_round_losses(results: pd.DataFrame) -> pd.DataFrame:
    """One row for each game after the first round, with each forecaster's log-loss."""
    if results["round"].isna().any() or results["round"].nunique() < 2:
        raise InputError("forecasts of the next round need two rounds, and a round for every game")
    if not (results[OUTCOMES].sum(axis=1) == 1).all():
        raise InputError("forecasts of the next round need single games or matches")
    rounds = []
    for number in sorted(results["round"].unique())[1:]:
        games = results[results["round"] == number]
        forecasts = forecast_round(results[results["round"] < number], games.drop(columns=OUTCOMES))
        outcome = games[OUTCOMES].to_numpy().argmax(axis=1)
        losses = {name: log_loss(forecast, outcome) for name, forecast in forecasts.items()}
        rounds.append(pd.DataFrame({"round": int(number), **losses}))
    return pd.concat(rounds, ignore_index=True)


def score_events(events: Iterable[tuple[str, pd.DataFrame]], simulated: bool) -> pd.DataFrame:
    """The losses of events, each given with its source: its name, or its simulated world."""
    scored = []
    for number, (source, results) in enumerate(events):
        try:
            losses = next_round_losses(results)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        scored.append(losses.assign(source=source, simulated=simulated, event=f"{source} {number}"))
    return pd.concat(scored, ignore_index=True)


def excess_loss(losses: pd.DataFrame, rival: str) -> Interval:
    """The default's mean log-loss less the rival's; negative favours the default.

    The interval is clustered by event, or by round where there are too few events.
    """
    few = losses["event"].nunique() < 10
    clusters = losses.groupby(["event", "round"] if few else "event").ngroup()
    return clustered_mean((losses["default"] - losses[rival]).to_numpy(), clusters)


def forecast_verdicts(losses: pd.DataFrame) -> list[Verdict]:
    """One for each rival on the real events, then one on the simulated: never pooled."""
    verdicts = []
    for simulated, part in losses.groupby("simulated"):
        kind = "simulated" if simulated else "real"
        rivals = {
            "Davidson's model": "davidson",
            "Glickman's model": "glickman",
            "frequencies": part[["frequencies", "frequencies_by_colour"]].mean().idxmin(),
            "the article's penalty": "article",
        }
        verdicts += [
            Verdict(
                f"On {kind} events, does the default forecast the next round better than {label}?",
                f"the default's log-loss less the rival's, in nats a game, over {len(part):,} "
                f"games of {part['event'].nunique():,} {kind} events",
                excess_loss(part, rival),
                threshold=0.0,
                above="no",
                below="yes",
            )
            for label, rival in rivals.items()
        ]
    return verdicts


def summarise_losses(losses: pd.DataFrame) -> pd.DataFrame:
    """Mean log-loss by source, and the default's paired difference from each rival."""
    parts = {
        "all real": losses[~losses["simulated"]],
        "all simulated": losses[losses["simulated"]],
        **dict(list(losses.groupby("source", sort=False))),
    }
    return pd.DataFrame(
        {
            "events": label,
            "games": len(part),
            "forecaster": name,
            "log_loss": part[name].mean(),
            "default_less_this": (excess := excess_loss(part, name)).estimate,
            "low": excess.low,
            "high": excess.high,
        }
        for label, part in parts.items()
        if len(part)
        for name in FORECASTERS
    )
