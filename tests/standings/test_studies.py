from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from trf_reports import SWISS

from halfpoint.errors import InputError
from halfpoint.simulation.swiss import WORLDS, Format, draw_field
from halfpoint.standings.event import event_of_games, results_of
from halfpoint.standings.reading import standings
from halfpoint.studies.standings import steps
from halfpoint.studies.standings.article import third_case_forecasts
from halfpoint.studies.standings.forecasts import (
    FORECASTERS,
    forecast_verdicts,
    next_round_losses,
    score_events,
)
from halfpoint.studies.standings.rankings import concordance
from halfpoint.studies.standings.recovery import (
    study_fields,
    summarise_calibration,
    summarise_gambits,
    summarise_recovery,
)
from halfpoint.studies.standings.settings import EventFile
from halfpoint.studies.standings.swiss_events import forecast_swiss_events, replay_swiss_events


def test_a_round_is_forecast_as_by_standings_of_the_earlier_rounds(swiss):
    games = swiss(12, 4)
    earlier = standings(games[games["round"] < 3])
    expected = [
        -np.log(earlier.forecast(game.white, game.black, "white").iloc[int(2 - 2 * game.score)])
        for game in games[games["round"] == 3].itertuples()
    ]
    losses = next_round_losses(results_of(games))
    assert losses.loc[losses["round"] == 3, "default"].tolist() == pytest.approx(expected)


def test_on_the_championships_the_default_is_not_behind_its_rivals(etcc):
    losses = score_events(((str(y), event.results) for y, event in etcc.items()), simulated=False)
    mean = losses.mean(numeric_only=True)
    assert len(losses) == 2 * 8 * 19
    assert (
        mean["default"] < min(mean["davidson"], mean["frequencies"]) < np.log(3) < mean["article"]
    )


def test_many_simulated_events_do_not_outvote_the_real_ones():
    noise = np.random.default_rng(0).normal(0, 0.01, 1000)
    simulated = np.arange(1000) >= 20
    losses = pd.DataFrame(dict.fromkeys(FORECASTERS, 1 + noise)).assign(
        default=np.where(simulated, 0.9, 1.1), simulated=simulated, event=range(1000), round=2
    )
    verdicts = [v for v in forecast_verdicts(losses) if "Glickman" in v.question]
    assert [(v.question.split()[1], v.outcome) for v in verdicts] == [
        ("real", "no"),
        ("simulated", "yes"),
    ]


def test_forecasts_need_rounds(swiss):
    with pytest.raises(InputError, match=r"club: .* a round for every game"):
        score_events([("club", results_of(swiss(6, 2)).assign(round=np.nan))], simulated=False)


def test_a_held_out_draw_is_forecast_without_it(swiss):
    games = swiss(12, 4)
    examples = third_case_forecasts(event_of_games(games))
    row = examples.query("example == 'Held-out draw' and penalty == 'default'").iloc[0]
    held_out = (games["white"] == row["first"]) & (games["black"] == row["second"])
    assert games.loc[held_out, "score"].tolist() == [0.5]
    forecast = standings(games[~held_out]).forecast(row["first"], row["second"], "white")
    assert row["p_draw"] == pytest.approx(forecast["p_draw"])


def test_concordance_counts_pairs():
    assert concordance(np.array([1, 2, 3]), np.array([2, 1, 3])) == pytest.approx(2 / 3)
    assert concordance(np.array([1, 1, 3]), np.array([2, 1, 3])) == pytest.approx(2.5 / 3)


def test_rankings_find_the_truth_and_the_intervals_hold_it():
    generator = np.random.default_rng(0)
    fields = [draw_field(WORLDS["glickman"], Format(20, 7, 1.5), generator) for _ in range(20)]
    study = study_fields([("glickman", field) for field in fields], generator)
    assert summarise_recovery(study)["pairs_in_order"].between(0.72, 0.9).all()
    assert (summarise_gambits(study).query("round_1 == 'loss'")["places_lost"] > 0).all()
    assert 0.85 < summarise_calibration(study)["true"][0] < 0.98


def test_a_real_event_takes_the_place_of_the_third_case(tmp_path):
    (path := tmp_path / "club.trf").write_text(SWISS, encoding="utf-8")
    table = dict(steps.rank_third_case([path], EventFile(file=str(path)), seed=1))["table"]
    assert (table.rows["player"].iloc[0], table.note) == ("Adler, Ana", "Games: club.trf.")
    assert dict(steps.rank_third_case([], None, seed=1))["examples"].note.startswith("Simulated")


def test_the_verdicts_count_real_and_simulated_events(tmp_path, monkeypatch):
    monkeypatch.setattr("halfpoint.simulation.swiss.FORMATS", [Format(12, 3, 1.5)])
    (club := tmp_path / "club.trf").write_text(SWISS, encoding="utf-8")
    real, simulated, study = (tmp_path / f"{name}.parquet" for name in "abc")
    steps.forecast_real_events([], [club], real, [EventFile(file=str(club))])
    forecast_swiss_events(simulated, repeats=1, seed=1)
    replay_swiss_events(study, repeats=1, seed=1)
    found = dict(steps.judge_standings([real, simulated], study))
    assert found["verdicts"].note.startswith("Forecasts: 1 real and 3 simulated events.")
    games = found["forecasts"].rows.groupby("events")["games"].first()
    assert games[["all real", "all simulated"]].tolist() == [4, 36]


def test_the_championships_get_their_tables_and_verdict():
    files = sorted((Path(__file__).parents[2] / "data/etcc").glob("*.csv"))
    found = dict(steps.rank_championships(files, penalties=[0.001, 1]))
    assert found["verdicts"].verdicts[0].outcome == "yes"
    effects = found["penalty_table"].rows.set_index(["year", "penalty"])
    assert effects.loc[("2013", "0.001"), "entrants_moved"] == 0
    assert effects.loc[("2013", "1"), "top_three"] == "Russia; Azerbaijan; France"
    official = found["table_2011"].rows.sort_values("points_rank")
    assert official["player"].tolist()[:4] == ["Germany", "Azerbaijan", "Hungary", "Armenia"]
