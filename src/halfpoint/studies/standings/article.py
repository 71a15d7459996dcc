"""The numbers that "A Statistical Model for Chess Tournaments with Draws" (2026) prints."""

import pandas as pd

from halfpoint.standings.counts import OUTCOMES
from halfpoint.standings.elo import elo_reduction
from halfpoint.standings.event import Event, event_of_results
from halfpoint.standings.penalty import ARTICLE_PENALTY
from halfpoint.standings.result import Standings, rank_event

TOP_TEN_2011 = (
    *("Germany", "Azerbaijan", "Bulgaria", "Russia", "Armenia"),
    *("Hungary", "Romania", "Spain", "Netherlands", "Italy"),
)
OFFICIAL_2011 = {
    "Germany": 1,
    "Azerbaijan": 2,
    "Hungary": 3,
    "Armenia": 4,
    "Russia": 5,
    "Bulgaria": 7,
}
RECORDS_2011 = {"Germany": "7-1-1", "Azerbaijan": "6-2-1", "Hungary": "5-3-1", "Bulgaria": "5-2-2"}
COSENZA_STRENGTHS = (22.9345, 19.2220)  # of its two leaders
HELD_OUT = 5


def published_against_reproduced(etcc2011: Standings) -> pd.DataFrame:
    """Each published value, beside ours printed to as many digits."""
    first, last = etcc2011.fit.history[0], etcc2011.fit.history[-1]
    errors = etcc2011.score_errors
    gap, expected = elo_reduction(*COSENZA_STRENGTHS).values()
    numbers = [
        ("First penalised log-likelihood", "−179.54", first.penalised_log_likelihood),
        ("Final penalised log-likelihood", "−94.09469", last.penalised_log_likelihood),
        ("First gradient norm", "10.96", first.gradient_norm),
        ("Final gradient norm (published as an upper bound)", "0.0008", last.gradient_norm),
        ("Iterations", "10", last.iteration),
        ("MAE of scores", "0.006", errors["mae"]),
        ("RMSE of scores", "0.008", errors["rmse"]),
        ("Bias of scores (published as about 0)", "0.000", errors["bias"]),
        ("Largest error of scores", "0.028", errors["largest"]),
        ("Cosenza: Elo gap, from the published r", "645", gap),
        ("Cosenza: Elo expected score, from the published r", "0.976", expected),
    ]
    rows = [(name, printed, _like(printed, value)) for name, printed, value in numbers]
    teams = etcc2011.table.set_index("player")
    rows += [(f"Rank {n + 1}", team, teams.index[n]) for n, team in enumerate(TOP_TEN_2011)]
    rows += [
        (f"{team}: official place", str(place), str(teams.loc[team, "points_rank"]))
        for team, place in OFFICIAL_2011.items()
    ]
    rows += [
        (f"{team}: wins-draws-losses", record, "-".join(map(str, teams.loc[team, OUTCOMES])))
        for team, record in RECORDS_2011.items()
    ]
    table = pd.DataFrame(rows, columns=["quantity", "published", "reproduced"])
    return table.assign(agrees=table["published"] == table["reproduced"])


def _like(printed: str, value: float) -> str:
    return f"{value:z.{len(printed.partition('.')[2])}f}".replace("-", "−")


def third_case_forecasts(event: Event) -> pd.DataFrame:
    """The article's two examples, under its penalty and under the default.

    One is the two leaders on points. The other is a drawn game, forecast without it; to pick
    none for effect, each of the first few draws of the last rounds is left out in turn.
    """
    results = event.results.reset_index(drop=True)
    appearances = pd.concat([results["white"], results["black"]]).value_counts()
    has_others = results[["white", "black"]].map(appearances.get).min(axis=1) > 1
    drawn = results[(results["draws"] == 1) & has_others]
    held_out = drawn.sort_values("round", ascending=False, kind="stable").head(HELD_OUT)

    rows = []
    for label, penalty in (("0.001", ARTICLE_PENALTY), ("default", None)):
        whole = rank_event(event, penalty)
        leader, runner_up = whole.table.nsmallest(2, "points_rank")["player"]
        colour: str | None = None
        examples = [("Two leaders", whole, leader, runner_up, colour)]
        for game in held_out.itertuples():
            without = rank_event(event_of_results(results.drop(index=game.Index)), penalty)
            colour = None if game.neutral else "white"
            examples.append(("Held-out draw", without, game.white, game.black, colour))
        rows += [
            {"example": name, "penalty": label, "first": first, "second": second}
            | standings.forecast(first, second, colour).to_dict()
            for name, standings, first, second, colour in examples
        ]
    return pd.DataFrame(rows).sort_values(
        ["example", "first", "second"], ascending=[False, True, True]
    )
