"""The arbiter's figures. Expected values are those of the tie-break checker gacrux 1.11.65."""

from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_allclose

from halfpoint.errors import InputError
from halfpoint.standings.reading import read_event, standings
from halfpoint.standings.tiebreaks import tiebreaks

EVENTS = Path(__file__).parent / "events"


def official(name, by=None):
    table = tiebreaks(read_event(EVENTS / name, by))
    return table.set_axis(table.index.str.split(",").str[0])


def test_a_dummy_scores_no_more_than_the_opponent_who_forfeited():
    table = official("dummy_cap_2026.trf")
    assert table.loc["Aldous"].tolist() == [2.5, 4, 5, 3.75, 1]
    assert table.loc["Brandt"].tolist() == [2.5, 4.5, 5, 3.75, 1]


def test_cut_1_drops_a_forfeited_round_before_the_weakest_opponent():
    eklund = official("dummy_cap_2026.trf").loc["Eklund"]
    assert eklund[["buchholz", "buchholz_cut1"]].tolist() == [2.5, 1]


@pytest.mark.parametrize(
    ("name", "buchholz"), [("unrated_game_WL.trf", [5, 3.5]), ("penalty_half_zero.trf", [5, 3])]
)
def test_unrated_and_penalised_games_were_played(name, buchholz):
    assert official(name).loc[["Aldous", "Eklund"], "buchholz"].tolist() == buchholz
    assert read_event(EVENTS / name).left_out == {"unrated or penalised": 1}


def test_a_penalised_game_in_a_table_was_played_too():
    report = read_event(EVENTS / "penalty_half_zero.trf")
    games = report.results.assign(result=report.results["wins"] + report.results["draws"] / 2)
    games = games[["round", "white", "black", "result"]].astype("str")
    games.loc[len(games)] = ["1", "Aldous, Pim", "Eklund, Tam", "1/2-0"]
    pd.testing.assert_frame_equal(tiebreaks(read_event(games)), tiebreaks(report))


def test_byes_and_unmet_pairs_show_a_swiss():
    assert official("short_swiss_as_round_robin.trf").loc["Aldous", "buchholz"] == 13


def test_a_report_may_say_that_it_is_a_round_robin(tmp_path):
    text = (EVENTS / "short_swiss_as_round_robin.trf").read_text(encoding="utf-8")
    (tmp_path / "a.trf").write_text(f"{text}192 FIDE_ROUNDROBIN\n", encoding="utf-8")
    assert official(tmp_path / "a.trf").loc["Aldous", "buchholz"] == 10


@pytest.mark.parametrize(("name", "by"), [("simulated_swiss", None), ("simulated_teams", "match")])
def test_events_full_of_byes_and_forfeits_agree_with_the_checker(name, by):
    expected = pd.read_csv(EVENTS / f"{name}.expected.csv").drop(columns=["StartNo", "Rank"])
    assert_allclose(official(f"{name}.trf", by).drop(columns="points_rank"), expected)


def test_the_order_of_the_tiebreaks_can_be_given():
    path = EVENTS / "dummy_cap_2026.trf"
    table = standings(path, tiebreaks=["buchholz_cut1"]).table.set_index("player")
    assert table.loc[["Brandt, Ola", "Aldous, Pim"], "points_rank"].tolist() == [1, 2]
    with pytest.raises(InputError, match="'board_points' is no tie-break of this event; choose"):
        standings(path, tiebreaks=["board_points"])
